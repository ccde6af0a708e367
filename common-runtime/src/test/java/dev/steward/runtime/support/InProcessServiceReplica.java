package dev.steward.runtime.support;

import dev.steward.runtime.testservice.AwaitilityDefaults;
import dev.steward.runtime.work.WorkKey;
import dev.steward.runtime.work.WorkQueue;
import java.util.List;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.transaction.support.TransactionTemplate;

/** One application context of the test service, with its own proxy to the database. */
public record InProcessServiceReplica(String name, ConfigurableApplicationContext context, TcpProxy link)
        implements AutoCloseable {
    public <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    public Health health() {
        return context.getBean("runtime", HealthIndicator.class).health();
    }

    public InProcessServiceReplica awaitReady() {
        AwaitilityDefaults.eventually().until(() -> health().getStatus().equals(Status.UP));
        return this;
    }

    public void wake(WorkKey... keys) {
        bean(WorkQueue.class).wake(List.of(keys));
    }

    public void inTransaction(Runnable work) {
        bean(TransactionTemplate.class).executeWithoutResult(_ -> work.run());
    }

    @Override
    public void close() {
        link.restore();
        context.close();
        link.close();
    }
}
