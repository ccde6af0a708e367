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
 * @param lease how long a replica that has gone silent keeps its keys and its roles
 * @param pollInterval how soon a replica notices timers, and work that other replicas have queued
 * @param retention how long obsolete data is kept, and how long an event waits for a model that is never created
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

    /**
     * The settings for naming and creating topics. The default replication factor is 3, or the number of brokers if
     * that is lower.
     */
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

        /** Returns the wait after this many failures in a row, which must be at least one. */
        public Duration after(int failures) {
            // Resilience4j loops once for each attempt, and the wait reaches its maximum long before the 30th.
            return Duration.ofMillis(IntervalFunction.ofExponentialRandomBackoff(first, 2, 0.2, max)
                    .apply(Math.min(failures, 30)));
        }
    }

    public boolean isDeployed(ServiceName peer) {
        return peers.contains(peer);
    }

    /** Returns the consumer group. The service's transactional id begins with it too. */
    public String group() {
        return topics.prefix() + "." + service.label();
    }
}
