package dev.steward.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.runtime.rig.Installation;
import dev.steward.runtime.scaler.Messages;
import dev.steward.runtime.work.WorkKey;
import org.junit.jupiter.api.Test;

class RoundTripTest {
    @Test
    void anEventIsStoredReconciledAndReported() {
        try (var steward = new Installation()) {
            steward.start("a");
            steward.start("b");
            WorkKey key = Messages.newKey();

            steward.wire().scale(key, 1, 3);

            assertThat(steward.wire().awaitScale(key, 3)).hasSize(1);
            assertThat(steward.database()
                            .sql("SELECT reached FROM scale")
                            .query(Integer.class)
                            .single())
                    .isEqualTo(3);
        }
    }
}
