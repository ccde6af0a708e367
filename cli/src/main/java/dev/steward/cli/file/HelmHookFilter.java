package dev.steward.cli.file;

import dev.steward.events.SafeText;
import dev.steward.events.spec.KubernetesObject;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Recognises Helm's hooks. Helm creates them only at certain points, but {@code helm template} prints them with the
 * rest.
 */
final class HelmHookFilter {
    private static final String HOOK = "helm.sh/hook";
    private static final Set<String> TESTS = Set.of("test", "test-success", "test-failure");
    private static final Set<String> DELETE_AND_ROLLBACK =
            Set.of("pre-delete", "post-delete", "pre-rollback", "post-rollback");

    private HelmHookFilter() {}

    static boolean isTest(KubernetesObject object) {
        return hookTypes(object).anyMatch(TESTS::contains);
    }

    /** Returns whether the hook runs only on a delete or a rollback. Applying such a hook could drop data at once. */
    static boolean isDeleteOrRollbackOnly(KubernetesObject object) {
        return object.annotation(HOOK).isPresent() && hookTypes(object).allMatch(DELETE_AND_ROLLBACK::contains);
    }

    /** Returns a notice for a hook, because Steward applies it at once with the other objects. */
    static Optional<ParsedCliInput.Notice> notice(ParsedManifest manifest) {
        return manifest.object()
                .annotation(HOOK)
                .map(hooks -> manifest.notice(
                        "metadata.annotations." + HOOK,
                        manifest.object() + " is a Helm hook for " + SafeText.quoted(hooks)
                                + ", but Steward applies it now, with the other objects."
                                + " `helm template --no-hooks` leaves it out."));
    }

    private static Stream<String> hookTypes(KubernetesObject object) {
        return object.annotation(HOOK).stream()
                .flatMap(hooks -> Stream.of(hooks.toLowerCase(Locale.ROOT).split(",")))
                .map(String::strip);
    }
}
