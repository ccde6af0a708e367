package dev.steward.runtime.settings;

import dev.steward.events.Topic;
import io.github.resilience4j.core.IntervalFunction;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotEmpty;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Positive;
import java.time.Duration;
import java.util.Set;
import org.hibernate.validator.constraints.time.DurationMin;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * The {@code steward.*} settings.
 *
 * @param peers the services that are deployed; one that is not listed is never awaited
 * @param lease how long a silent replica keeps its keys and its roles
 * @param pollInterval how soon a replica notices timers and what other replicas left for it
 * @param retention how long what is of no more use is kept, and what waits for a model that does not come
 */
@Validated
@ConfigurationProperties("steward")
public record RuntimeProperties(
        @NotNull ServiceName service,

        @DefaultValue({"provisioner", "undertaker", "migration-minion", "controller-updater"}) @NotEmpty
        Set<ServiceName> peers,

        @DefaultValue("10s") @DurationMin(millis = 500) Duration lease,
        @DefaultValue("250ms") @DurationMin(millis = 10) Duration pollInterval,
        @DefaultValue("30d") @DurationMin(seconds = 1) Duration retention,
        @DefaultValue @Valid TopicSettings topics,
        @DefaultValue @Valid Work work,
        @DefaultValue @Valid Backoff backoff) {

    /** How topics are named and made. Without a replication factor, it is 3, or the number of brokers if lower. */
    public record TopicSettings(
            @DefaultValue(Topic.DEFAULT_PREFIX) @Pattern(regexp = "[A-Za-z0-9._-]{1,200}")
            String prefix,

            @DefaultValue("3") @Positive int partitions,
            @Positive @Nullable Short replicationFactor) {}

    /**
     * Limits per replica.
     *
     * @param runnersPerSubject how many items of one model or controller may run at once
     * @param runLimit a run that takes longer is interrupted and counts as failed
     */
    public record Work(
            @DefaultValue("128") @Positive int runners,
            @DefaultValue("8") @Positive int runnersPerSubject,
            @DefaultValue("2m") @DurationMin(millis = 1) Duration runLimit) {}

    /** The wait after a failure doubles from {@code first} to {@code max}, with jitter. */
    public record Backoff(
            @DefaultValue("250ms") @DurationMin(millis = 1) Duration first,
            @DefaultValue("30s") @DurationMin(millis = 1) Duration max) {

        /** The wait after this many failures in a row, one or more. */
        public Duration after(int failures) {
            // The library multiplies once per attempt; the cap is reached long before this bound.
            return Duration.ofMillis(IntervalFunction.ofExponentialRandomBackoff(first, 2, 0.2, max)
                    .apply(Math.min(failures, 30)));
        }
    }

    public boolean isDeployed(ServiceName peer) {
        return peers.contains(peer);
    }

    /** The consumer group, which the service's other names in Kafka begin with. */
    public String group() {
        return topics.prefix() + "." + service.label();
    }
}
