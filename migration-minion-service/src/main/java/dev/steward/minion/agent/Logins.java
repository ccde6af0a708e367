package dev.steward.minion.agent;

import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelUuid;
import dev.steward.juju.JujuClient;
import dev.steward.juju.JujuException;
import dev.steward.juju.Password;
import dev.steward.minion.model.Findings;
import dev.steward.minion.model.Login;
import dev.steward.minion.model.Login.Result;
import io.github.resilience4j.ratelimiter.RateLimiter;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.stereotype.Component;
import org.springframework.util.ConcurrentLruCache;

/** Logs in to a migration's target as the agents would. All models that move to one target share its pace. */
@Component
@EnableConfigurationProperties(LoginPace.class)
public class Logins {
    private static final int TARGETS_KEPT = 1000;

    private final JujuClient juju;
    private final ConcurrentLruCache<String, RateLimiter> paces;

    Logins(JujuClient juju, LoginPace pace) {
        this.juju = juju;
        this.paces = new ConcurrentLruCache<>(TARGETS_KEPT, target -> RateLimiter.of(target, pace.limiter()));
    }

    /** Side by side, once each. An interrupt cancels them all. */
    public Findings.Logins attempt(Controller target, ModelUuid model, List<AgentTag> agents, AgentSecrets secrets)
            throws InterruptedException {
        List<Callable<Login>> attempts = agents.stream()
                .<Callable<Login>>map(agent -> () -> logIn(target, model, agent, secrets))
                .toList();
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            List<Future<Login>> finished = threads.invokeAll(attempts);
            var results = new HashMap<AgentTag, Login>();
            for (int i = 0; i < agents.size(); i++) {
                results.put(agents.get(i), finished.get(i).get());
            }
            return new Findings.Logins(results);
        } catch (ExecutionException e) {
            throw new IllegalStateException(e.getCause());
        }
    }

    private Login logIn(Controller target, ModelUuid model, AgentTag agent, AgentSecrets secrets)
            throws InterruptedException {
        Password password = secrets.password(agent).orElse(null);
        if (password == null) {
            return new Login.Failed(Result.REJECTED, "NoPassword", "The agent's Secret is gone or holds no password");
        }
        if (!paces.get(target.uuid().value()).acquirePermission()) {
            return new Login.Failed(Result.BUSY, "ControllerBusy", "Waiting for other models' logins to the target");
        }
        try {
            return new Login.Passed(juju.validate(target, model, agent, password));
        } catch (JujuException e) {
            return failure(e);
        }
    }

    /** What a failed login means for a migration. */
    public static Login.Failed failure(JujuException e) {
        Result result = switch (e.kind()) {
            case TRY_AGAIN -> Result.BUSY;
            case UNREACHABLE, PROTOCOL, REFUSED -> Result.SETBACK;
            case CERTIFICATE, UNAUTHORIZED, NOT_SUPPORTED, WRONG_PEER, FORBIDDEN_ADDRESS -> Result.REJECTED;
        };
        return new Login.Failed(result, e.reason(), String.valueOf(e.getMessage()));
    }
}
