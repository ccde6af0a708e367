package dev.steward.cli.view;

import static java.util.Comparator.comparing;

import dev.steward.client.readmodel.HealthLevel;
import dev.steward.client.request.ShellQuoting;
import dev.steward.events.check.NameValidationPattern;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ObjectStatus;
import dev.steward.events.report.Reason;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Suggests the kubectl commands that tell more about an application's objects. */
final class KubectlAdvice {
    /** With any other reason, the objects may not be in the cluster at all. */
    private static final Set<Reason> IN_CLUSTER = Set.of(
            Reason.OBJECTS_NOT_READY,
            Reason.UNIT_FAILING,
            Reason.JOB_FAILED,
            Reason.UNSCHEDULABLE,
            Reason.CLAIM_UNBOUND,
            Reason.STORAGE_GROWING,
            Reason.OBJECTS_REMAIN);

    private static final Set<String> WITH_PODS = Set.of("Deployment", "StatefulSet", "DaemonSet", "Job");
    private static final Pattern POD = Pattern.compile("(?:^|: )pod ([a-z0-9][-a-z0-9.]{0,252}):");

    private KubectlAdvice() {}

    /** Returns a sentence for each object that is not active, with the worst first. */
    static Stream<String> on(ApplicationStatus report, String namespace) {
        if (Reason.of(report.reason()).filter(IN_CLUSTER::contains).isEmpty()) {
            return Stream.empty();
        }
        return BlockingReasonCollector.pendingObjects(report).stream()
                .filter(object -> NameValidationPattern.KIND
                                .pattern()
                                .matcher(object.kind())
                                .matches()
                        && NameValidationPattern.OBJECT_NAME
                                .pattern()
                                .matcher(object.name())
                                .matches())
                .sorted(comparing(object -> HealthLevel.of(object.status())))
                .map(object -> sentence(object, "kubectl -n " + namespace));
    }

    /**
     * Returns the advice for one object. It prefers the pod that the message names, because the workload's logs may
     * come from a healthy pod.
     */
    private static String sentence(ObjectStatus object, String kubectl) {
        Matcher pod = POD.matcher(object.message());
        boolean hasPods = WITH_PODS.contains(object.kind());
        String target = ShellQuoting.quote(
                hasPods && pod.find()
                        ? "pod/" + pod.group(1)
                        : object.kind().toLowerCase(Locale.ROOT) + "/" + object.name());
        return "For " + object.kind() + " " + object.name() + ", see `" + kubectl + " describe " + target + "`"
                + (hasPods && object.status() == ApplicationStatus.Status.ERROR
                        ? " and `" + kubectl + " logs " + target + " --all-containers`."
                        : ".");
    }
}
