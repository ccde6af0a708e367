package dev.steward.runtime.observability;

import jakarta.servlet.Filter;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Set;
import java.util.regex.Pattern;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextConfiguration;
import org.springframework.context.annotation.Bean;

/** Allows only health and metrics to callers from the network, on whichever port the endpoints are served. */
@ManagementContextConfiguration(proxyBeanMethods = false)
class ActuatorAccessConfiguration {
    private static final Pattern PUBLIC = Pattern.compile("/actuator/(health|metrics|prometheus)(/.*)?");

    /**
     * The rest of 127.0.0.0/8 is not local, because a service mesh forwards calls from the network from such an
     * address.
     */
    private static final Set<String> LOCAL = Set.of("127.0.0.1", "0:0:0:0:0:0:0:1");

    @Bean
    Filter localEndpointsFilter(@Value("${steward.open-endpoints:false}") boolean open) {
        return (request, response, chain) -> {
            if (open
                    || isLocal(request)
                    || PUBLIC.matcher(((HttpServletRequest) request).getRequestURI())
                            .matches()) {
                chain.doFilter(request, response);
            } else {
                ((HttpServletResponse) response).setStatus(HttpServletResponse.SC_FORBIDDEN);
            }
        };
    }

    private static boolean isLocal(ServletRequest request) {
        return LOCAL.contains(request.getRemoteAddr()) && LOCAL.contains(request.getLocalAddr());
    }
}
