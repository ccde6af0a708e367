package dev.steward.sandbox.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.steward.sandbox.host.SandboxException;
import dev.steward.sandbox.server.ClusterProvider.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ClusterProviderSelectorTest {
    private static final Optional<Kind> FIRST_RUN = Optional.empty();

    private enum Conda implements Supplier<Optional<Path>> {
        WORKING,
        ABSENT,
        FAILING;

        @Override
        public Optional<Path> get() {
            return switch (this) {
                case WORKING -> Optional.of(Path.of("bin"));
                case ABSENT -> Optional.empty();
                case FAILING -> throw new SandboxException("no such package");
            };
        }
    }

    private final List<String> progress = new ArrayList<>();

    @Test
    void condaComesFirstWithoutAskingDocker() {
        var choice = new ClusterProviderSelector(
                Conda.WORKING,
                () -> {
                    throw new AssertionError("asked Docker");
                },
                progress::add);

        assertThat(choice.choose(FIRST_RUN).description()).contains("containers do not really run");
    }

    @Test
    void k3sComesSecond() {
        assertThat(choice(Conda.ABSENT, true).choose(FIRST_RUN).kind()).isEqualTo(Kind.K3S);
    }

    @Test
    void aFailedInstallIsReportedAndK3sIsUsed() {
        assertThat(choice(Conda.FAILING, true).choose(FIRST_RUN).kind()).isEqualTo(Kind.K3S);
        assertThat(progress).singleElement().asString().contains("no such package");
    }

    @Test
    void withoutCondaOrDockerTheMessageListsEveryOption() {
        assertThatThrownBy(() -> choice(Conda.ABSENT, false).choose(FIRST_RUN))
                .hasMessageContainingAll("micromamba", "Docker", "--kubeconfig");
        assertThatThrownBy(() -> choice(Conda.FAILING, false).choose(FIRST_RUN))
                .hasMessageContainingAll("no such package", "Docker", "--kubeconfig");
    }

    @Test
    void aSandboxThatHasRunKeepsItsKindOrIsRefused() {
        assertThat(choice(Conda.WORKING, true).choose(Optional.of(Kind.K3S)).kind())
                .isEqualTo(Kind.K3S);
        assertThatThrownBy(() -> choice(Conda.ABSENT, true).choose(Optional.of(Kind.CONDA)))
                .hasMessageContaining("made for conda-forge");
        assertThatThrownBy(() -> choice(Conda.WORKING, true).choose(Optional.of(Kind.GIVEN)))
                .hasMessageContaining("--kubeconfig");
    }

    private ClusterProviderSelector choice(Conda conda, boolean docker) {
        return new ClusterProviderSelector(conda, () -> docker, progress::add);
    }
}
