package dev.steward.provisioner.application.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import dev.steward.events.spec.KubernetesObject;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResourceQuotaRulesTest {
    @ParameterizedTest
    @CsvSource({
        // The pods and their request, what is used in all, the same afterwards, and whether one CPU is too little.
        "1, 1, 1, 1, 1, false",
        "1, 500m, 500m, 1, 2, true",
        "1, 500m, 1, 1, 600m, true",
        "2, 100m, 200m, 2, 500m, false",
        "2, 100m, 200m, 2, 600m, true",
        "1, 300m, 300m, 2, 600m, true",
        "4, 250m, 1, 1, 1, false",
        "2, 800m, 1600m, 2, 400m, true"
    })
    void eachOldPodFreesItsShare(int pods, String present, String used, int wanted, String next, boolean refused) {
        assertThat(ResourceQuotaRules.shortage(quota("", used), List.of(rolling(pods, present, wanted, next)))
                        .isPresent())
                .isEqualTo(refused);
    }

    @Test
    void theWorkloadsOfOneChangeShareTheQuota() {
        ResourceQuotaRules.Demand growing = rolling(1, "300m", 1, "600m");

        assertThat(ResourceQuotaRules.shortage(quota("", "600m"), List.of(growing, growing)))
                .contains("they would exceed the quota team, which limits cpu to 1 where 1.2 would be needed");
        assertThat(ResourceQuotaRules.shortage(quota("", "1"), List.of(growing, rolling(1, "700m", 1, "400m"))))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "'scopes': ['NotTerminating', 'NotBestEffort'] | true",
                "'scopes': ['Terminating'] | false",
                "'scopeSelector': {'matchExpressions': [{'scopeName': 'PriorityClass', 'operator': 'In', 'values': ['high']}]} | false",
                "'scopeSelector': {'matchExpressions': [{'scopeName': 'PriorityClass', 'operator': 'NotIn', 'values': ['high']}]} | true"
            })
    void aQuotaCountsOnlyThePodsInItsScope(String scope, boolean counts) {
        assertThat(ResourceQuotaRules.shortage(quota(scope, "1"), List.of(rolling(1, "1", 1, "2")))
                        .isPresent())
                .isEqualTo(counts);
    }

    @Test
    void aRefusalTellsWhatALimitRangeWouldFillIn() {
        String refusal =
                "exceeded quota: team, requested: cpu=2,limits.cpu=3, used: cpu=1,limits.cpu=1, limited: cpu=1";

        PodQuotaUsage usage = ResourceQuotaRules.usageOf(parse("{}"), refusal);

        assertThat(usage.of("requests.cpu")).isEqualByComparingTo("2");
        assertThat(usage.of("limits.cpu")).isEqualByComparingTo("3");
    }

    @Test
    void aPodUsesItsContainersAndSidecarsOrItsLargestInitContainer() {
        PodQuotaUsage usage = PodQuotaUsage.of(parse("""
                {'spec': {'initContainers': [{'restartPolicy': 'Always', 'resources': {'limits': {'cpu': 1, 'memory': 1}}},
                                             {'resources': {'requests': {'cpu': 1, 'memory': 9}}}],
                          'containers': [{'resources': {'requests': {'cpu': 2}}}, {'resources': {'requests': {'cpu': 3}}}]}}"""));

        assertThat(usage.of("requests.cpu")).isEqualByComparingTo("6");
        assertThat(usage.of("memory")).isEqualByComparingTo("10");
        assertThat(usage.of("limits.cpu")).isEqualByComparingTo("1");
    }

    private static ResourceQuotaRules.Demand rolling(int pods, String present, int wanted, String next) {
        return new ResourceQuotaRules.Demand(Collections.nCopies(pods, usage(present)), usage(next), wanted, true);
    }

    private static KubernetesObject quota(String spec, String used) {
        return parse(
                "{'metadata': {'name': 'team'}, 'spec': {%s}, 'status': {'hard': {'cpu': '1'}, 'used': {'cpu': '%s'}}}"
                        .formatted(spec, used));
    }

    private static PodQuotaUsage usage(String cpu) {
        return PodQuotaUsage.of(
                parse("{'spec': {'containers': [{'resources': {'requests': {'cpu': '%s'}}}]}}".formatted(cpu)));
    }

    private static KubernetesObject parse(String json) {
        return Json.read(json.replace('\'', '"'), KubernetesObject.class);
    }
}
