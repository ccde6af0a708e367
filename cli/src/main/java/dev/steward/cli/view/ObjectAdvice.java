package dev.steward.cli.view;

import static java.util.Comparator.comparing;

import dev.steward.cli.state.Standing;
import dev.steward.events.check.Syntax;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ObjectStatus;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Suggests the kubectl commands that tell more about an application's objects. */
final class ObjectAdvice {
    /** With any other reason, the objects may not be in the cluster at all. */
    private static final Set<String> IN_CLUSTER = Set.of(
            "ObjectsNotReady",
            "UnitFailing",
            "JobFailed",
            "Unschedulable",
            "ClaimUnbound",
            "StorageGrowing",
            "ObjectsRemain");

    private static final Set<String> WITH_PODS = Set.of("Deployment", "StatefulSet", "DaemonSet", "Job");
    private static final Pattern POD = Pattern.compile("(?:^|: )pod ([a-z0-9][-a-z0-9.]{0,252}):");

    private ObjectAdvice() {}

    /** Returns a sentence for each object that is not active, with the worst first. */
    static Stream<String> on(ApplicationStatus report, String namespace) {
        if (report.reason() == null || !IN_CLUSTER.contains(report.reason())) {
            return Stream.empty();
        }
        return Waits.pendingObjects(report).stream()
                .filter(object -> Syntax.KIND.pattern().matcher(object.kind()).matches()
                        && Syntax.OBJECT_NAME.pattern().matcher(object.name()).matches())
                .sorted(comparing(object -> Standing.of(object.status())))
                .map(object -> sentence(object, "kubectl -n " + namespace));
    }

    /** A workload's own logs may be those of a healthy pod, so the pod that the message names goes first. */
    private static String sentence(ObjectStatus object, String kubectl) {
        Matcher pod = POD.matcher(object.message());
        boolean hasPods = WITH_PODS.contains(object.kind());
        String target = Advice.quoted(
                hasPods && pod.find()
                        ? "pod/" + pod.group(1)
                        : object.kind().toLowerCase(Locale.ROOT) + "/" + object.name());
        return "For " + object.kind() + " " + object.name() + ", see `" + kubectl + " describe " + target + "`"
                + (hasPods && object.status() == ApplicationStatus.Status.ERROR
                        ? " and `" + kubectl + " logs " + target + " --all-containers`."
                        : ".");
    }
}
