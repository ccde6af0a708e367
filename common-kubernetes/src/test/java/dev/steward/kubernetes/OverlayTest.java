package dev.steward.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OverlayTest {
    @Test
    void itemsWithAnIdentityMergeAndOtherListsAreReplaced() {
        PodTemplateSpec template = new KubernetesSerialization().unmarshal("""
                {"spec": {"containers": [{"name": "a", "image": "a:1", "args": ["1"], "env": [{"name": "A", "value": "1"}],
                                          "envFrom": [{"prefix": "own"}]}]}}
                """, PodTemplateSpec.class);
        Map<?, ?> spec = Json.read("""
                {"containers": [{"name": "b"}, {"name": "a", "args": ["2"], "env": [{"name": "B"}],
                                                "envFrom": [{"prefix": "more"}]}]}
                """, Map.class);

        assertThat(Overlay.onto(template, Map.of("spec", spec))).isEqualTo(Json.read("""
                {"spec": {"containers": [{"name": "a", "image": "a:1", "args": ["2"],
                                          "env": [{"name": "A", "value": "1"}, {"name": "B"}],
                                          "envFrom": [{"prefix": "own"}, {"prefix": "more"}]},
                                         {"name": "b"}]}}
                """, Map.class));
    }
}
