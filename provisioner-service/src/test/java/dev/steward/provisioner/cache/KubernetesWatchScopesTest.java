package dev.steward.provisioner.cache;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.KindHandlerClasspathScanner;
import dev.steward.provisioner.kinds.KindHandlerRegistry;
import dev.steward.provisioner.kinds.PodSummary;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KubernetesWatchScopesTest {
    private static final KindHandlerRegistry KINDS = KindHandlerClasspathScanner.scan();
    private static final String LONG_TEXT = "x".repeat(200_000);
    private static final List<Map<String, Integer>> MANY_PORTS = IntStream.range(1, 10_000)
            .mapToObj(number -> Map.of("containerPort", number))
            .toList();
    private static final Map<String, String> MANY_LABELS =
            IntStream.range(0, 10_000).boxed().collect(toMap(number -> "label" + number, _ -> "a"));

    @Test
    void aPodIsCachedInAFewKilobytesWhateverItsSize() {
        KubernetesObject pod = bulky(ResourceType.POD)
                .with(LONG_TEXT, "metadata", "annotations", PodSummary.UNIT)
                .with(List.of(Map.of("args", List.of(LONG_TEXT), "ports", MANY_PORTS)), "spec", "containers");

        assertThat(Json.bytes(cached(pod))).isLessThan(3000);
    }

    @Test
    void ofOthersObjectsOnlyWhatIsReadIsCached() {
        KubernetesObject workload = bulky(ResourceType.STATEFUL_SET)
                .with("shop", "metadata", "annotations", "model.juju.is/id")
                .with(3, "spec", "replicas")
                .with(LONG_TEXT, "spec", "template", "metadata", "annotations", "note")
                .with(List.of(bulky(ResourceType.CLAIM).json()), "spec", "volumeClaimTemplates");
        KubernetesObject service = bulky(ResourceType.SERVICE).with(MANY_PORTS, "spec", "ports");

        assertThat(List.of(workload, service, bulky(ResourceType.CLAIM)))
                .allSatisfy(object -> assertThat(Json.bytes(cached(object))).isLessThan(1000));
        assertThat(cached(workload).annotation("model.juju.is/id")).contains("shop");
        assertThat(cached(workload).at("spec").number(0, "replicas")).isEqualTo(3);
        assertThat(cached(workload).at("spec").each("volumeClaimTemplates", "metadata", "name"))
                .hasSize(1);
    }

    private static KubernetesObject bulky(ResourceType type) {
        return type.named("db")
                .with(LONG_TEXT, "metadata", "annotations", "note")
                .with(MANY_LABELS, "metadata", "labels");
    }

    private static KubernetesObject cached(KubernetesObject object) {
        return KubernetesWatchScopes.of(KINDS.of(ResourceType.of(object)))
                .transform()
                .apply(object);
    }
}
