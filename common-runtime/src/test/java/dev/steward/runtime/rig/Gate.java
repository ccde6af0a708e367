package dev.steward.runtime.rig;

import dev.steward.runtime.scaler.Patience;
import dev.steward.runtime.scaler.Script;
import dev.steward.runtime.work.Outcome;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/** Blocks threads until a test opens it. */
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

    /** Waits as a frozen process would, and notices an interrupt only after the gate has opened. */
    public void passDeaf() {
        try {
            pass();
        } catch (InterruptedException e) {
            passDeaf();
            Thread.currentThread().interrupt();
        }
    }

    /** Blocks a run until the gate opens, and then returns its usual outcome. */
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
