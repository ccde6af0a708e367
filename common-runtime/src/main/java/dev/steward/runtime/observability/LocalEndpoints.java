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

/** Answers only health and metrics over the network, on whichever port the endpoints are served. */
@ManagementContextConfiguration(proxyBeanMethods = false)
class LocalEndpoints {
    private static final Pattern PUBLIC = Pattern.compile("/actuator/(health|metrics|prometheus)(/.*)?");

    /** Not all of 127/8: a service mesh passes on calls from the network from another address in it. */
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
