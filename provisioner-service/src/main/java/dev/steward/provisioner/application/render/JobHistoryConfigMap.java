package dev.steward.provisioner.application.render;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.events.value.ApplicationName;
import dev.steward.kubernetes.ResourceNames;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.application.rules.KubernetesJobRunRecord;
import dev.steward.provisioner.kinds.JobKindHandler;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A ConfigMap with the outcomes of the Jobs that have a time to live. Kubernetes removes those Jobs, and without this
 * record a provisioner whose database was lost or restored would run them again.
 */
public final class JobHistoryConfigMap {
    private static final String SEPARATOR = " ";

    private JobHistoryConfigMap() {}

    public static ObjectRef ref(ApplicationName application) {
        return ResourceType.CONFIG_MAP.ref(ResourceNames.jobHistory(application));
    }

    public static Optional<KubernetesJobRunRecord> read(KubernetesObject history, String job) {
        return history.at("data")
                .text(job)
                .map(line -> line.split(SEPARATOR, 3))
                .filter(parts -> parts.length == 3)
                .flatMap(parts -> Stream.of(KubernetesJobRunRecord.Outcome.values())
                        .filter(outcome -> outcome.name().equals(parts[1]))
                        .findFirst()
                        .map(outcome -> new KubernetesJobRunRecord(parts[0], outcome, parts[2])));
    }

    static Optional<KubernetesObject> render(
            ApplicationName application, List<KubernetesObject> stated, Map<String, KubernetesJobRunRecord> runs) {
        var lines = new TreeMap<String, String>();
        for (KubernetesObject object : stated) {
            KubernetesJobRunRecord run = ResourceType.JOB.describes(object.ref()) ? runs.get(object.name()) : null;
            if (run != null
                    && run.isOf(object)
                    && run.isFinished()
                    && object.at("spec").has(JobKindHandler.TIME_TO_LIVE)) {
                lines.put(
                        object.name(),
                        String.join(SEPARATOR, run.content(), run.outcome().name(), run.message()));
            }
        }
        return lines.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        ResourceType.CONFIG_MAP.named(ref(application).name()).with(lines, "data"));
    }
}
