package dev.steward.simulation;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/**
 * Runs blocking code in steps, on the caller's thread. It uses the JDK's continuations, which are far cheaper than a
 * hand-over between threads. They are reached through method handles, because javac cannot export them under {@code --release}.
 */
final class Coroutine {
    private static final MethodHandle CREATE;
    private static final MethodHandle RUN;
    private static final MethodHandle YIELD;

    static {
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            Class<?> continuation = Class.forName("jdk.internal.vm.Continuation");
            Class<?> scopeType = Class.forName("jdk.internal.vm.ContinuationScope");
            Object scope = scopeType.getConstructor(String.class).newInstance("simulation");
            CREATE = lookup.findConstructor(continuation, methodType(void.class, scopeType, Runnable.class))
                    .bindTo(scope)
                    .asType(methodType(Object.class, Runnable.class));
            RUN = lookup.findVirtual(continuation, "run", methodType(void.class))
                    .asType(methodType(void.class, Object.class));
            YIELD = lookup.findStatic(continuation, "yield", methodType(boolean.class, scopeType))
                    .bindTo(scope)
                    .asType(methodType(void.class));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(
                    "Start the JVM with --add-exports java.base/jdk.internal.vm=ALL-UNNAMED", e);
        }
    }

    private final Object continuation;

    /** The code begins at the first {@link #resume}. A coroutine that is abandoned needs no cleanup. */
    Coroutine(Runnable code) {
        try {
            continuation = (Object) CREATE.invokeExact(code);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    /** Runs the code until it calls {@link #suspend} or ends, and throws what it throws. */
    void resume() {
        try {
            RUN.invokeExact(continuation);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    /** Returns control to the caller of {@link #resume}. */
    static void suspend() {
        try {
            YIELD.invokeExact();
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    private static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(thrown);
    }
}
