package dev.steward.runtime.support;

import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Gives a test class one installation with two replicas. Its tests stay independent by using different keys. */
public final class TwoReplicasExtension implements BeforeAllCallback, AfterAllCallback {
    private final String[] settings;
    private IsolatedServiceTestEnvironment installation;
    private InProcessServiceReplica a;
    private InProcessServiceReplica b;

    public TwoReplicasExtension(String... settings) {
        this.settings = settings;
    }

    @Override
    public void beforeAll(ExtensionContext context) {
        installation = new IsolatedServiceTestEnvironment();
        a = installation.launch("a", settings);
        b = installation.start("b", settings);
        a.awaitReady();
    }

    public IsolatedServiceTestEnvironment installation() {
        return installation;
    }

    public InProcessServiceReplica a() {
        return a;
    }

    public InProcessServiceReplica b() {
        return b;
    }

    @Override
    public void afterAll(ExtensionContext context) {
        installation.close();
    }
}
