package dev.steward.runtime.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JdbcUrlSanitizerTest {
    @AutoClose
    private final HikariDataSource pool = new HikariDataSource();

    @Test
    void theParametersReachTheDriverButNotThroughTheUrl() {
        pool.addDataSourceProperty("socketTimeout", "60");

        configure("jdbc:postgresql://db-1:5432,[::1]:5433/steward?user=me&password=s%26cret=&ssl&socketTimeout=5");

        assertThat(pool.getJdbcUrl()).isEqualTo("jdbc:postgresql://db-1:5432,[::1]:5433/steward");
        assertThat(pool.getDataSourceProperties())
                .isEqualTo(Map.of("user", "me", "password", "s&cret=", "ssl", "", "socketTimeout", "5"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:postgresql://db/steward/extra?password=hunter2",
                "jdbc:postgresql://db/steward&password=hunter2",
                "jdbc:postgresql://db/steward?password=hunter2%",
                "jdbc:postgresql://me:hunter2@db/steward",
                "postgres://me:hunter2@db/steward"
            })
    void aMistypedUrlIsRefusedWithoutBeingQuoted(String url) {
        assertThatThrownBy(() -> configure(url))
                .hasMessageContaining("steward.database.url")
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    private void configure(String url) {
        pool.setJdbcUrl(url);
        new JdbcUrlSanitizer().postProcessAfterInitialization(pool, "dataSource");
    }
}
