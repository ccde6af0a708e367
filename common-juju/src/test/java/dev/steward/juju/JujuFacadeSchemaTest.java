package dev.steward.juju;

import static dev.steward.juju.JujuFixture.AGENTS;
import static dev.steward.juju.JujuFixture.MODEL;
import static dev.steward.juju.JujuFixture.NEVER;
import static dev.steward.juju.JujuFixture.PASSWORD;
import static dev.steward.juju.JujuFixture.REPLY_BYTES;
import static dev.steward.juju.JujuFixture.SHORT;
import static dev.steward.juju.JujuFixture.json;
import static dev.steward.juju.JujuFixture.methodOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.steward.events.value.AgentTag;
import dev.steward.sandbox.juju.JujuRpcReplyInterceptor;
import dev.steward.sandbox.juju.StandInController;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Checks the frames of the client and of the stand-in against Juju's own schema, which is not part of Steward. */
@EnabledIfEnvironmentVariable(named = "JUJU_FACADES_SCHEMA", matches = ".+")
class JujuFacadeSchemaTest {
    private record Exchange(JsonNode request, JsonNode reply) {}

    @RegisterExtension
    final JujuFixture fixture = new JujuFixture();

    private final JsonNode facades = JsonMapper.shared().readTree(Path.of(System.getenv("JUJU_FACADES_SCHEMA")));
    private final List<Exchange> exchanges = new CopyOnWriteArrayList<>();

    @Test
    void everyCallAndEveryResponseFitsTheSchema() throws Exception {
        makeEveryCall();

        for (Exchange exchange : exchanges) {
            JsonNode request = exchange.request();
            assertThat(faults(request, "Params", request.path("params")))
                    .as("%s", request)
                    .isEmpty();
            if (!exchange.reply().has("error")) {
                assertThat(faults(request, "Result", exchange.reply().path("response")))
                        .as("%s", exchange)
                        .isEmpty();
            }
        }
        assertThat(exchanges)
                .map(exchange -> exchange.request().path("type").asString() + "." + methodOf(exchange.request()))
                .containsOnly(
                        "Admin.Login",
                        "Admin.RedirectInfo",
                        "CAASOperator.Life",
                        "CAASOperator.CurrentModel",
                        "Uniter.Refresh",
                        "Uniter.CurrentModel",
                        "Machiner.Life",
                        "CrossController.WatchControllerInfo",
                        "CrossController.ControllerInfo",
                        "NotifyWatcher.Next",
                        "Pinger.Ping");
    }

    @Test
    void aMisspeltOrMissingFieldDoesNotFit() {
        JsonNode request = json("{'type':'CrossController','version':1,'request':'ControllerInfo'}");

        assertThat(faults(request, "Result", json("{'results':[{'addresses':[],'ca-cert':''}]}")))
                .hasSize(2);
    }

    private void makeEveryCall() throws Exception {
        StandInController home = fixture.controller();
        StandInController proxy = fixture.controller();
        proxy.redirect(MODEL, home.details());
        JujuRpcReplyInterceptor recorder = (request, reply) -> {
            exchanges.add(new Exchange(request, reply));
            // Without it the client has to call RedirectInfo.
            reply.remove("error-info");
            return Optional.of(reply.toString());
        };
        home.intercept(recorder);
        proxy.intercept(recorder);
        JujuClient client = fixture.client(new JujuConnectionLimits(NEVER, NEVER, NEVER, SHORT, NEVER, REPLY_BYTES));
        for (AgentTag agent : AGENTS) {
            client.validate(proxy.details(), MODEL, agent, PASSWORD);
        }
        try (ControllerAddressWatch watch = client.watch(home.details())) {
            home.advertise(watch.next());
            watch.next();
            await().until(() -> exchanges.stream()
                    .anyMatch(exchange -> methodOf(exchange.request()).equals("Ping")));
        }
    }

    /** Returns what is wrong with the {@code Params} or the {@code Result} of a call. */
    private List<?> faults(JsonNode request, String part, JsonNode value) {
        JsonNode facade = facades.valueStream()
                .filter(each -> each.path("Name").equals(request.path("type"))
                        && each.path("Version").equals(request.path("version")))
                .findFirst()
                .orElseThrow()
                .path("Schema");
        JsonNode declared = facade.path("properties")
                .required(methodOf(request))
                .path("properties")
                .path(part);
        if (declared.isMissingNode()) {
            return value.isEmpty() ? List.of() : List.of("the call has no " + part);
        }
        ObjectNode schema = (ObjectNode) declared.deepCopy();
        schema.set("definitions", asOnTheWire(facade.path("definitions").deepCopy()));
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                .getSchema(schema)
                .validate(value);
    }

    /** The schema is generated from Go types, and differs in two places from what Go writes for them. */
    private static JsonNode asOnTheWire(JsonNode definitions) {
        // An embedded struct is flattened, but the schema also requires it as a field.
        if (definitions.at("/HostPort/required") instanceof ArrayNode required) {
            required.removeIf(name -> name.asString().equals("Address"));
        }
        // A nil pointer is written as null.
        if (definitions.at("/UnitRefreshResult/properties") instanceof ObjectNode properties) {
            JsonNode error = properties.path("Error");
            properties.putObject("Error").putArray("anyOf").add(error).add(json("{'type':'null'}"));
        }
        return definitions;
    }
}
