package dev.steward.minion.selfrun;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class JujuLogLevelsTest {
    @Test
    void theMostSpecificOfTheMinionsModulesDecidesAndLibrariesAreLeftAlone() {
        JujuLogLevels levels = JujuLogLevels.of(
                "juju.worker = debug; <root>=WARNING;unit=TRACE;io.netty=TRACE;dev.steward.juju=CRITICAL;");

        assertThat(levels.settings())
                .isEqualTo(Map.of("logging.level.dev.steward", "DEBUG", "logging.level.dev.steward.juju", "ERROR"));
        assertThat(levels.ignored()).isEmpty();
    }

    @Test
    void aLevelWithoutAModuleIsTheRootsAndAnInvalidEntryIsSkipped() {
        JujuLogLevels levels = JujuLogLevels.of("WARNING;juju=LOUD");

        assertThat(levels.settings()).isEqualTo(Map.of("logging.level.dev.steward", "WARN"));
        assertThat(levels.ignored()).containsExactly("juju=LOUD");
        assertThat(JujuLogLevels.of("").settings()).isEmpty();
    }
}
