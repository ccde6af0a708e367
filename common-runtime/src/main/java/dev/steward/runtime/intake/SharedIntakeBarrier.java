package dev.steward.runtime.intake;

import dev.steward.events.Topic;
import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.runtime.topics.TopicAdmin;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Makes one check at a time. A check serves every caller that had asked before it began. */
class SharedIntakeBarrier implements IntakeBarrier {
    private final ConsumerSupervisor intake;
    private final TopicAdmin topics;
    private final Set<Topic> input;
    private final Lock turn = new ReentrantLock(true);

    /** The {@link System#nanoTime} at which the last successful check began. */
    private long checkedFrom = System.nanoTime();

    SharedIntakeBarrier(ConsumerSupervisor intake, TopicAdmin topics, RuntimeProperties properties) {
        this.intake = intake;
        this.topics = topics;
        this.input = Set.of(properties.service().ownTopic());
    }

    @Override
    public void awaitAcknowledgedEvents() throws InterruptedException {
        long asked = System.nanoTime();
        turn.lockInterruptibly();
        try {
            if (checkedFrom - asked <= 0) {
                long began = System.nanoTime();
                topics.awaitOpenTransactions(input);
                intake.awaitCaughtUp(input);
                checkedFrom = began;
            }
        } finally {
            turn.unlock();
        }
    }
}
