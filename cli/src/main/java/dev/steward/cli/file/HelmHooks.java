package dev.steward.cli.file;

import dev.steward.events.Text;
import dev.steward.events.spec.KubernetesObject;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Recognises the objects that Helm makes only at certain moments, and that {@code helm template} prints with the rest. */
final class HelmHooks {
    private static final String HOOK = "helm.sh/hook";
    private static final Set<String> TESTS = Set.of("test", "test-success", "test-failure");
    private static final Set<String> UNDOING = Set.of("pre-delete", "post-delete", "pre-rollback", "post-rollback");

    private HelmHooks() {}

    static boolean isTest(KubernetesObject object) {
        return moments(object).anyMatch(TESTS::contains);
    }

    /** Such a hook often drops data, and would do so at once if it were applied. */
    static boolean isOnlyForUndoing(KubernetesObject object) {
        return object.annotation(HOOK).isPresent() && moments(object).allMatch(UNDOING::contains);
    }

    /** A hook does not wait for its moment, so its author has to know. */
    static Optional<Item.Notice> notice(Manifest manifest) {
        return manifest.object()
                .annotation(HOOK)
                .map(hooks -> manifest.notice(
                        "metadata.annotations." + HOOK,
                        manifest.object() + " is a Helm hook for " + Text.quoted(hooks)
                                + ", but Steward applies it now, with the other objects."
                                + " `helm template --no-hooks` leaves it out."));
    }

    private static Stream<String> moments(KubernetesObject object) {
        return object.annotation(HOOK).stream()
                .flatMap(hooks -> Stream.of(hooks.toLowerCase(Locale.ROOT).split(",")))
                .map(String::strip);
    }
}
