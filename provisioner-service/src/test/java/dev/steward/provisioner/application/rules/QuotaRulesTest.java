package dev.steward.provisioner.application.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import dev.steward.events.spec.KubernetesObject;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuotaRulesTest {
    @ParameterizedTest
    @CsvSource({
        // Pods, their present request, what is used in all, the new request, whether the quota of one CPU refuses it.
        "1, 1, 1, 1, false",
        "1, 500m, 500m, 2, true",
        "1, 500m, 1, 600m, true",
        "2, 100m, 200m, 500m, false",
        "2, 100m, 200m, 600m, true",
        "2, 800m, 1600m, 400m, true"
    })
    void eachOldPodFreesItsShare(int pods, String present, String used, String next, boolean refused) {
        assertThat(QuotaRules.shortage(
                                quota("", used), "", usage(next), Collections.nCopies(pods, usage(present)), pods)
                        .isPresent())
                .isEqualTo(refused);
    }

    @Test
    void aScopedQuotaCountsOnlyIfKubernetesHasNamedIt() {
        KubernetesObject quota = quota("'scopes': ['NotTerminating']", "1");
        List<PodUsage> present = List.of(usage("1"));
        String refusal = "exceeded quota: team, requested: cpu=2, used: cpu=1, limited: cpu=1";

        assertThat(QuotaRules.shortage(quota, "", usage("2"), present, 1)).isEmpty();
        assertThat(QuotaRules.shortage(quota, refusal, usage("0"), present, 1))
                .contains("they would exceed the quota team, which limits cpu to 1 where 2 would be needed");
    }

    @Test
    void aPodUsesItsContainersAndSidecarsOrItsLargestInitContainer() {
        PodUsage usage = PodUsage.of(parse("""
                {'spec': {'initContainers': [{'restartPolicy': 'Always', 'resources': {'limits': {'cpu': 1, 'memory': 1}}},
                                             {'resources': {'requests': {'cpu': 1, 'memory': 9}}}],
                          'containers': [{'resources': {'requests': {'cpu': 2}}}, {'resources': {'requests': {'cpu': 3}}}]}}"""));

        assertThat(usage.of("requests.cpu")).isEqualByComparingTo("6");
        assertThat(usage.of("memory")).isEqualByComparingTo("10");
        assertThat(usage.of("limits.cpu")).isEqualByComparingTo("1");
    }

    private static KubernetesObject quota(String spec, String used) {
        return parse(
                "{'metadata': {'name': 'team'}, 'spec': {%s}, 'status': {'hard': {'cpu': '1'}, 'used': {'cpu': '%s'}}}"
                        .formatted(spec, used));
    }

    private static PodUsage usage(String cpu) {
        return PodUsage.of(
                parse("{'spec': {'containers': [{'resources': {'requests': {'cpu': '%s'}}}]}}".formatted(cpu)));
    }

    private static KubernetesObject parse(String json) {
        return Json.read(json.replace('\'', '"'), KubernetesObject.class);
    }
}
