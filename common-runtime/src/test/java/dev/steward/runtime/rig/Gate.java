package dev.steward.runtime.rig;

import dev.steward.runtime.scaler.Patience;
import dev.steward.runtime.scaler.Script;
import dev.steward.runtime.work.Outcome;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/** Holds threads up until a test lets them go on. */
public final class Gate {
    private final CountDownLatch opened = new CountDownLatch(1);
    private final AtomicInteger waiting = new AtomicInteger();

    public void pass() throws InterruptedException {
        waiting.incrementAndGet();
        try {
            opened.await();
        } finally {
            waiting.decrementAndGet();
        }
    }

    /** As a frozen process would: it does not notice an interrupt until it goes on. */
    public void passDeaf() {
        try {
            pass();
        } catch (InterruptedException e) {
            passDeaf();
            Thread.currentThread().interrupt();
        }
    }

    /** A run that waits here and then ends as usual. */
    public Outcome hold(Script.Call call) throws InterruptedException {
        pass();
        return call.usual();
    }

    public int waiting() {
        return waiting.get();
    }

    public void awaitWaiting(int threads) {
        Patience.briefly().until(this::waiting, count -> count == threads);
    }

    public void open() {
        opened.countDown();
    }
}
