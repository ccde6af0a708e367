package dev.steward.system.application;

import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.demo.ModelKubernetesObjectReader;
import dev.steward.system.support.SharedSandbox;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Gives each test a new model in the shared sandbox, for which {@code model.created} has been sent. */
abstract class ApplicationITBase {
    @RegisterExtension
    final SharedSandbox steward = new SharedSandbox();

    final ModelDriver model = steward.newModel();
    final ModelKubernetesObjectReader view = SharedSandbox.view(model);

    @BeforeEach
    void createModel() {
        model.create(null);
    }
}
