package dev.steward.minion.selfrun;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class LogLevelsTest {
    @Test
    void theMostSpecificOfTheMinionsModulesDecidesAndLibrariesAreLeftAlone() {
        LogLevels levels = LogLevels.of(
                "juju.worker = debug; <root>=WARNING;unit=TRACE;io.netty=TRACE;dev.steward.juju=CRITICAL;");

        assertThat(levels.settings())
                .isEqualTo(Map.of("logging.level.dev.steward", "DEBUG", "logging.level.dev.steward.juju", "ERROR"));
        assertThat(levels.ignored()).isEmpty();
    }

    @Test
    void aBareLevelIsTheRootsAndAMistakeCostsOnlyItself() {
        LogLevels levels = LogLevels.of("WARNING;juju=LOUD");

        assertThat(levels.settings()).isEqualTo(Map.of("logging.level.dev.steward", "WARN"));
        assertThat(levels.ignored()).containsExactly("juju=LOUD");
        assertThat(LogLevels.of("").settings()).isEmpty();
    }
}
