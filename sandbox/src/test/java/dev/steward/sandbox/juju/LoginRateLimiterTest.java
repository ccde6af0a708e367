package dev.steward.sandbox.juju;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LoginRateLimiterTest {
    private final AtomicLong nanos = new AtomicLong();
    private final LoginRateLimiter limit = new LoginRateLimiter(nanos::get);

    @Test
    void admitsAllUntilItIsSet() {
        assertThat(admitted()).isEqualTo(100);
    }

    @Test
    void admitsABurstThenOnePerRefillAndSavesUpNoMoreThanABurst() {
        limit.set(3, Duration.ofNanos(100));
        assertThat(admitted()).isEqualTo(3);

        nanos.set(50);
        assertThat(admitted()).isZero();

        nanos.set(100);
        assertThat(admitted()).isEqualTo(1);

        nanos.set(10_000);
        assertThat(admitted()).isEqualTo(3);
    }

    private long admitted() {
        return IntStream.range(0, 100).filter(_ -> limit.admit()).count();
    }
}
