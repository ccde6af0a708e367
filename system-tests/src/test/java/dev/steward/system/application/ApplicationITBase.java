package dev.steward.system.application;

import dev.steward.sandbox.demo.ModelClusterView;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.system.support.SharedSandbox;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Gives each test a new model in the shared sandbox, for which {@code model.created} has been sent. */
abstract class ApplicationITBase {
    @RegisterExtension
    final SharedSandbox steward = new SharedSandbox();

    final ModelDriver model = steward.newModel();
    final ModelClusterView view = SharedSandbox.view(model);

    @BeforeEach
    void createModel() {
        model.create(null);
    }
}
