package dev.steward.runtime.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariDataSource;
import java.net.URLDecoder;
import java.util.regex.Pattern;
import org.springframework.beans.factory.config.BeanPostProcessor;

/**
 * Moves the parameters of the JDBC URL into the driver's properties before the pool opens. The driver, the pool and
 * Hibernate all quote the URL in their messages, and it usually holds the password.
 */
public class JdbcUrlSanitizer implements BeanPostProcessor {
    private static final Pattern ADDRESS = Pattern.compile("jdbc:postgresql://[\\w.:,\\[\\]-]+/[^/@&=;]*");
    private static final Pattern BROKEN_ESCAPE = Pattern.compile("%(?!\\p{XDigit}{2})");

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        if (bean instanceof HikariDataSource pool) {
            String[] parts = pool.getJdbcUrl().split("\\?", 2);
            if (!ADDRESS.matcher(parts[0]).matches()
                    || BROKEN_ESCAPE.matcher(pool.getJdbcUrl()).find()) {
                throw new IllegalArgumentException("steward.database.url must read"
                        + " jdbc:postgresql://host:port/database?user=...&password=... with its values URL-encoded");
            }
            pool.setJdbcUrl(parts[0]);
            if (parts.length == 2) {
                Pattern.compile("&").splitAsStream(parts[1]).forEach(parameter -> add(parameter, pool));
            }
        }
        return bean;
    }

    private static void add(String parameter, HikariDataSource pool) {
        String[] pair = parameter.split("=", 2);
        pool.addDataSourceProperty(pair[0], pair.length == 2 ? URLDecoder.decode(pair[1], UTF_8) : "");
    }
}
