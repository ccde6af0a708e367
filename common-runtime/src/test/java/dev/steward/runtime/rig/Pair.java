package dev.steward.runtime.rig;

import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Gives a test class one installation with two replicas. Its tests stay independent by using different keys. */
public final class Pair implements BeforeAllCallback, AfterAllCallback {
    private final String[] settings;
    private Installation installation;
    private Replica a;
    private Replica b;

    public Pair(String... settings) {
        this.settings = settings;
    }

    @Override
    public void beforeAll(ExtensionContext context) {
        installation = new Installation();
        a = installation.launch("a", settings);
        b = installation.start("b", settings);
        a.awaitReady();
    }

    public Installation installation() {
        return installation;
    }

    public Replica a() {
        return a;
    }

    public Replica b() {
        return b;
    }

    @Override
    public void afterAll(ExtensionContext context) {
        installation.close();
    }
}
