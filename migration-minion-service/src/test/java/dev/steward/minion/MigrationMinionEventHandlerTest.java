package dev.steward.minion;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.Message;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Phase;
import dev.steward.minion.migration.AgentAnswerRepository;
import dev.steward.minion.migration.MigrationRepository;
import dev.steward.runtime.intake.EventBatch;
import dev.steward.runtime.work.WorkKey;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MigrationMinionEventHandlerTest {
    private static final ModelUuid MODEL = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10");

    private final List<String> calls = new ArrayList<>();

    /** A query makes Hibernate flush, which would lock the model's row before the queue's and so risk a deadlock. */
    @Test
    void noQueryFollowsAChangeToAModelsRow() {
        var handler = new MigrationMinionEventHandler(
                emptyTable(MigrationRepository.class, "model"),
                emptyTable(AgentAnswerRepository.class, "answer"),
                (_, _) -> {},
                Clock.systemUTC());
        var answer = new MigrationReported(
                1, Map.of(), MODEL, new MigrationId("1"), Phase.QUIESCE, new AgentTag("machine-0"), true, null, "");

        handler.store(new Batch(List.of(new ModelReleased(MODEL, 1), answer)));

        assertThat(calls).contains("save answer", "save model");
        assertThat(calls.subList(calls.indexOf("save model"), calls.size())).allMatch(call -> call.startsWith("save"));
    }

    private <T> T emptyTable(Class<T> repository, String table) {
        InvocationHandler recording = (proxy, method, arguments) -> {
            if (method.isDefault()) {
                return InvocationHandler.invokeDefault(proxy, method, arguments);
            }
            calls.add(method.getName() + " " + table);
            return method.getName().equals("save") ? arguments[0] : List.of();
        };
        return repository.cast(
                Proxy.newProxyInstance(repository.getClassLoader(), new Class<?>[] {repository}, recording));
    }

    private record Batch(List<Message> all) implements EventBatch {
        @Override
        public Stream<Message> messages() {
            return all.stream();
        }

        @Override
        public void forEach(Consumer<Message> apply) {
            all.forEach(apply);
        }

        @Override
        public void wake(WorkKey key) {}

        @Override
        public void wakeUrgently(WorkKey key) {}
    }
}
