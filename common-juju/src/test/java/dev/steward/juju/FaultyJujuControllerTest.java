package dev.steward.juju;

import static dev.steward.juju.JujuFixture.AGENT;
import static dev.steward.juju.JujuFixture.PASSWORD;
import static dev.steward.juju.JujuFixture.PATIENT;
import static dev.steward.juju.JujuFixture.REPLY_BYTES;
import static dev.steward.juju.JujuFixture.awaitConnections;
import static dev.steward.juju.JujuFixture.editReplies;
import static dev.steward.juju.JujuFixture.failure;
import static dev.steward.juju.JujuFixture.overlayReplies;
import static dev.steward.juju.JujuFixture.validate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.read.ListAppender;
import dev.steward.events.value.Controller;
import dev.steward.juju.JujuException.Kind;
import dev.steward.sandbox.juju.JujuRpcReplyInterceptor;
import dev.steward.sandbox.juju.StandInController;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;

class FaultyJujuControllerTest {
    @RegisterExtension
    final JujuFixture fixture = new JujuFixture();

    private final StandInController controller = fixture.controller();
    private final JujuClient client = fixture.client(PATIENT);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "[]",
                "<html>",
                "{\"request-id\":1",
                "{\"request-id\":2,\"response\":{}}",
                "{\"request-id\":\"1\"}",
                "{\"request-id\":1e99}",
                "{\"request-id\":1}",
                "{\"request-id\":1,\"response\":7}"
            })
    void whatIsNotAReplyIsAProtocolFailure(String text) {
        controller.intercept((_, _) -> Optional.of(text));

        failure(Kind.PROTOCOL, this::validation);
        awaitConnections(controller, 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"[]", "[{},{}]", "[7]", "{'a':{}}", "null"})
    void aBulkCallNeedsExactlyOneResult(String results) {
        overlayReplies(controller, "Life", "{'response':{'results':" + results + "}}");

        failure(Kind.PROTOCOL, this::validation);
    }

    @ParameterizedTest
    @ValueSource(strings = {"'no'", "{'message':'no'}", "true"})
    void anErrorOfAnyShapeAtEitherLevelIsNotASuccess(String error) {
        overlayReplies(controller, "Life", "{'error':" + error + "}");
        failure(Kind.REFUSED, this::validation);

        overlayReplies(controller, "Life", "{'response':{'results':[{'error':" + error + "}]}}");
        failure(Kind.REFUSED, this::validation);
    }

    @Test
    void deepNestingIsAProtocolFailure() {
        controller.intercept((_, _) -> Optional.of("[".repeat(10_000) + "]".repeat(10_000)));

        failure(Kind.PROTOCOL, this::validation);
    }

    @Test
    void aReplyMayFillTheSizeLimitButNotPassIt() throws Exception {
        padRepliesTo(REPLY_BYTES);
        assertThat(validation()).isEqualTo(controller.details());

        padRepliesTo(REPLY_BYTES + 1);
        assertThat(failure(Kind.PROTOCOL, this::validation)).endsWith(": its reply is too large");
        awaitConnections(controller, 0);
    }

    @Test
    void thePeersErrorMessageBecomesOneShortPrintableLine() {
        editReplies(controller, "Login", reply -> reply.put("error", "a\r\nb\033[2J\0c" + "d".repeat(5000)));

        assertThat(failure(Kind.REFUSED, this::validation))
                .contains("a b")
                .hasSize(JujuException.MAX_LENGTH)
                .doesNotContainPattern("\\p{Cc}");
    }

    @Test
    void noPartOfAnEchoedPasswordSurvivesTheShorteningOfAMessage() {
        for (int padding = 420; padding < 480; padding += 5) {
            String echo = "x".repeat(padding) + PASSWORD.value().repeat(2);
            editReplies(controller, "Login", reply -> reply.put("error", echo));

            assertThat(failure(Kind.REFUSED, this::validation)).doesNotContain("xc0");
        }
    }

    @Test
    void anEchoedPasswordReachesNeitherExceptionNorLog() {
        List<ILoggingEvent> log = logOfEverything();
        List<JujuRpcReplyInterceptor> echoes = List.of(
                (request, reply) ->
                        Optional.of(reply.put("error", request.toString()).toString()),
                (_, reply) ->
                        Optional.of(reply.put("error-code", PASSWORD.value().toUpperCase(Locale.ROOT))
                                .toString()),
                (_, reply) -> {
                    reply.withObjectProperty("response").put("uuid", PASSWORD.value());
                    return Optional.of(reply.toString());
                },
                (_, _) -> Optional.of(PASSWORD.value()));

        for (JujuRpcReplyInterceptor echo : echoes) {
            controller.intercept(echo);
            assertThat(assertThrows(JujuException.class, this::validation))
                    .hasNoCause()
                    .hasNoSuppressedExceptions()
                    .message()
                    .doesNotContainIgnoringCase("c0rrect", "battery");
        }

        awaitConnections(controller, 0);
        assertThat(List.copyOf(log))
                .isNotEmpty()
                .map(event -> event.getFormattedMessage() + ThrowableProxyUtil.asString(event.getThrowableProxy()))
                .noneMatch(line -> line.contains("c0rrect"));
    }

    @Test
    void printingAPasswordOrALoginShowsNoPassword() {
        assertThat(PASSWORD + " " + JujuAdminLoginCall.as(AGENT, PASSWORD, "")).doesNotContain("c0rrect");
    }

    private Controller validation() throws JujuException, InterruptedException {
        return validate(client, controller.details());
    }

    private void padRepliesTo(int bytes) {
        controller.intercept((_, reply) -> Optional.of(String.format("%" + bytes + "s", reply)));
    }

    private List<ILoggingEvent> logOfEverything() {
        var root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
        Level level = root.getLevel();
        var appender = new ListAppender<ILoggingEvent>();
        appender.list = new CopyOnWriteArrayList<>();
        appender.start();
        root.addAppender(appender);
        root.setLevel(Level.TRACE);
        fixture.closing(() -> {
            root.setLevel(level);
            root.detachAppender(appender);
        });
        return appender.list;
    }
}
