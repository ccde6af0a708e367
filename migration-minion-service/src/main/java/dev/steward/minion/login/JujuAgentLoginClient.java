package dev.steward.minion.login;

import dev.steward.events.report.Reason;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ControllerUuid;
import dev.steward.events.value.ModelUuid;
import dev.steward.juju.JujuAgentPassword;
import dev.steward.juju.JujuClient;
import dev.steward.minion.migration.rules.AgentLoginResult;
import dev.steward.minion.migration.rules.AgentLoginResult.FailureKind;
import io.github.resilience4j.ratelimiter.RateLimiter;
import io.github.resilience4j.ratelimiter.RateLimiterConfig;
import io.github.resilience4j.ratelimiter.RateLimiterRegistry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import org.springframework.stereotype.Component;
import org.springframework.util.ConcurrentLruCache;

/** Makes the logins in parallel. All models that migrate to one target share one rate limiter. */
@Component
class JujuAgentLoginClient implements AgentLoginClient {
    private static final int MAX_TARGETS_KEPT = 1000;

    private final JujuClient juju;

    /**
     * These are not registered, because events can name any number of targets, and the registry would keep each
     * forever.
     */
    private final ConcurrentLruCache<ControllerUuid, RateLimiter> limiters;

    JujuAgentLoginClient(JujuClient juju, RateLimiterRegistry registry) {
        RateLimiterConfig config =
                registry.getConfiguration(LoginRateLimitConfiguration.LOGINS).orElseThrow();
        this.juju = juju;
        this.limiters = new ConcurrentLruCache<>(MAX_TARGETS_KEPT, target -> RateLimiter.of(target.value(), config));
    }

    @Override
    public Map<AgentTag, AgentLoginResult> logIn(
            Controller target, ModelUuid model, Map<AgentTag, JujuAgentPassword> passwords)
            throws InterruptedException {
        List<Callable<Map.Entry<AgentTag, AgentLoginResult>>> logins = new ArrayList<>();
        passwords.forEach((agent, password) -> logins.add(
                () -> Map.entry(agent, logIn(target, new MigrationTargetLogin(model, agent, password, "")))));
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            var results = new HashMap<AgentTag, AgentLoginResult>();
            for (var login : threads.invokeAll(logins)) {
                results.put(login.get().getKey(), login.get().getValue());
            }
            return results;
        } catch (ExecutionException e) {
            throw new IllegalStateException(e.getCause());
        }
    }

    private AgentLoginResult logIn(Controller target, MigrationTargetLogin login) throws InterruptedException {
        return limiters.get(target.uuid()).acquirePermission()
                ? login.attempt(juju, target)
                : new AgentLoginResult.Failed(
                        FailureKind.BUSY, Reason.CONTROLLER_BUSY, "Waiting for other models' logins to the target");
    }
}
