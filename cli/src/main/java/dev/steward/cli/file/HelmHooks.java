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

    private HelmHooks() {}

    static boolean isTest(KubernetesObject object) {
        return object.annotation(HOOK).stream()
                .flatMap(hooks -> Stream.of(hooks.toLowerCase(Locale.ROOT).split(",")))
                .map(String::strip)
                .anyMatch(TESTS::contains);
    }

    /** A hook that was written for an uninstall would run at once, so its author has to know. */
    static Optional<Item.Notice> notice(Manifest manifest) {
        return manifest.object()
                .annotation(HOOK)
                .map(hooks -> manifest.notice(
                        "metadata.annotations." + HOOK,
                        manifest.object() + " is a Helm hook for " + Text.quoted(hooks)
                                + ", but Steward applies it now, with the other objects."
                                + " `helm template --no-hooks` leaves it out."));
    }
}
