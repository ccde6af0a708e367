package dev.steward.system;

import dev.steward.sandbox.demo.ManagedModel;
import dev.steward.sandbox.demo.ModelView;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Gives each test a new model in the shared sandbox, for which {@code model.created} has been sent. */
abstract class ApplicationITBase {
    @RegisterExtension
    final Suite suite = new Suite();

    final ManagedModel model = suite.newModel();
    final ModelView view = Suite.view(model);

    @BeforeEach
    void createModel() {
        model.create(null);
    }
}
