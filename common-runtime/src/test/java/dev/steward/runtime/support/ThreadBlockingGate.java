package dev.steward.runtime.support;

import dev.steward.runtime.testservice.AwaitilityDefaults;
import dev.steward.runtime.testservice.StubReconcilerScript;
import dev.steward.runtime.work.ReconcileOutcome;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/** Blocks threads until a test opens it. */
public final class ThreadBlockingGate {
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
    public void passUninterruptibly() {
        try {
            pass();
        } catch (InterruptedException e) {
            passUninterruptibly();
            Thread.currentThread().interrupt();
        }
    }

    /** Blocks a run until the gate opens, and then returns its usual outcome. */
    public ReconcileOutcome hold(StubReconcilerScript.Call call) throws InterruptedException {
        pass();
        return call.usual();
    }

    public int waiting() {
        return waiting.get();
    }

    public void awaitWaiting(int threads) {
        AwaitilityDefaults.eventually().until(this::waiting, count -> count == threads);
    }

    public void open() {
        opened.countDown();
    }
}
