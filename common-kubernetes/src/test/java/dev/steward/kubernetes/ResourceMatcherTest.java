package dev.steward.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import dev.steward.events.spec.KubernetesObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResourceMatcherTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'env': [{'name': 'A'}]}                      | {'env': [{'name': 'B'}, {'name': 'A'}]}                  | true
            {'env': [{'name': 'A', 'value': '1'}]}        | {'env': [{'name': 'A', 'value': '2'}]}                   | false
            {'ports': [{'port': 53}]}                     | {'ports': [{'port': 53, 'protocol': 'TCP'}]}             | true
            {'ports': [{'port': 53, 'protocol': 'UDP'}]}  | {'ports': [{'port': 53, 'protocol': 'TCP'}]}             | false
            {'rules': [{'host': 'a'}]}                    | {'rules': [{'host': 'a'}, {'host': 'b'}]}                | false
            {'ingress': []}                               | {'ingress': [{}]}                                        | false
            {'allowPrivilegeEscalation': false}           | {}                                                       | false
            {'args': ['a', 'b']}                          | {'args': ['b', 'a']}                                     | false
            {'limits': {'cpu': 0.5, 'memory': '1024Mi'}}  | {'limits': {'cpu': '500m', 'memory': '1Gi'}}             | true
            {'limits': {'cpu': 'much'}}                   | {'limits': {'cpu': '500m'}}                              | false
            {'value': '1000m'}                            | {'value': '1'}                                           | false
            {'paused': false, 'args': [], 'subPath': ''}  | {}                                                       | true
            """)
    void theStatedFieldsMustHoldAndOthersMayAddOnlyToListsWhoseItemsHaveKeys(
            String stated, String live, boolean holds) {
        assertThat(ResourceMatcher.includes(parse(live), parse(stated))).isEqualTo(holds);
    }

    @Test
    void aFieldThatIsNoLongerStatedIsFoundByTheDigest() {
        KubernetesObject before = ResourceType.CONFIG_MAP.named("a").with("1", "data", "dropped");
        KubernetesObject live = ResourceMatcher.DEFAULT.stamped(before);

        assertThat(ResourceMatcher.DEFAULT.matches(before, live)).isTrue();
        assertThat(ResourceMatcher.DEFAULT.matches(before.without("data"), live))
                .isFalse();
    }

    @Test
    void aSecretsDigestSaysNothingOfItsValues() {
        KubernetesObject secret = ResourceType.SECRET.named("a");

        assertThat(ResourceMatcher.DEFAULT
                        .stamped(secret.with("b25l", "data", "key"))
                        .at("metadata"))
                .isEqualTo(ResourceMatcher.DEFAULT
                        .stamped(secret.with("dHdv", "data", "key"))
                        .at("metadata"));
    }

    private static Object parse(String json) {
        return Json.read(json.replace('\'', '"'), Object.class);
    }
}
