package dev.steward.sandbox.dir;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EnvFileTest {
    @ParameterizedTest
    @ValueSource(strings = {"a?b=c&d=e", "it's", "two  words", "$HOME `echo x` \\", "~", "a:~/b", "line\nbreak", ""})
    void aShellReadsBackExactlyTheValue(String value) throws IOException {
        String script = EnvFile.of(new TreeMap<>(Map.of("VALUE", value))) + "printf %s \"$VALUE\"";

        Process shell = new ProcessBuilder("/bin/sh", "-c", script).start();

        assertThat(shell.getInputStream()).asString(UTF_8).isEqualTo(value);
    }

    @Test
    void aPlainValueHasNoQuotes() {
        assertThat(EnvFile.of(new TreeMap<>(Map.of("A", "127.0.0.1:9092", "B", "/a/.b-c_d"))))
                .isEqualTo("A=127.0.0.1:9092\nB=/a/.b-c_d\n");
    }
}
