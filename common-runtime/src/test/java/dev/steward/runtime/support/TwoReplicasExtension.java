package dev.steward.runtime.support;

import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Gives a test class one installation with two replicas. Its tests stay independent by using different keys. */
public final class TwoReplicasExtension implements BeforeAllCallback, AfterAllCallback {
    private final String[] settings;
    private TestInstallation installation;
    private InProcessReplica a;
    private InProcessReplica b;

    public TwoReplicasExtension(String... settings) {
        this.settings = settings;
    }

    @Override
    public void beforeAll(ExtensionContext context) {
        installation = new TestInstallation();
        a = installation.launch("a", settings);
        b = installation.start("b", settings);
        a.awaitReady();
    }

    public TestInstallation installation() {
        return installation;
    }

    public InProcessReplica a() {
        return a;
    }

    public InProcessReplica b() {
        return b;
    }

    @Override
    public void afterAll(ExtensionContext context) {
        installation.close();
    }
}
