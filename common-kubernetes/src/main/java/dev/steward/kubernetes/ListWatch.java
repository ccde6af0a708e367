package dev.steward.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import io.fabric8.kubernetes.api.model.StatusBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/**
 * Lists and watches selected objects with only one of them in memory at a time. The client's own lists hold a whole page,
 * and its watches queue events without limit, so a few hundred large pods would fill the heap.
 */
final class ListWatch {
    private static final int PAGE_SIZE = 250;
    private static final int MAX_ERROR_BYTES = 64 * 1024;

    /** The server ends a watch after this time. One that stays silent for longer is broken. */
    private static final Duration WATCH_TIMEOUT = Duration.ofMinutes(30);

    private final ReloadingKubernetesClient clients;
    private final StreamingObjectParser parser;
    private final String selection;

    /** @param namespace empty for the whole cluster */
    ListWatch(GenericResourceClient resources, InformerSelector scope, String namespace) {
        ResourceDefinitionContext served = resources.discovery().require(scope.type());
        this.clients = resources.clients();
        this.parser = new StreamingObjectParser(scope.type());
        this.selection = (scope.type().group().isEmpty() ? "api/" : "apis/")
                + scope.type().apiVersion()
                + (namespace.isEmpty() ? "" : "/namespaces/" + encode(namespace))
                + "/" + served.getPlural() + "?"
                + selector("labelSelector", scope.labels())
                + selector("fieldSelector", scope.fields());
    }

    /**
     * Passes on each object, and returns the resource version of the list.
     *
     * @param timeout how long the server may stay silent
     * @param call makes the call for one page
     */
    String list(Duration timeout, Function<Supplier<JsonView>, JsonView> call, Consumer<KubernetesObject> items) {
        String next = "";
        while (true) {
            String query = "limit=" + PAGE_SIZE + (next.isEmpty() ? "" : "&continue=" + encode(next));
            JsonView page = call.apply(() -> get(query, timeout, timeout, body -> parser.readList(body, items)));
            next = page.text("continue").orElse("");
            if (next.isEmpty()) {
                return versionOf(page);
            }
        }
    }

    /** Returns the resource version that a list would have now. */
    String currentVersion(Duration timeout) {
        return first(1, timeout, _ -> {});
    }

    /** Passes on at most so many objects, and returns the resource version of the list. */
    String first(int limit, Duration timeout, Consumer<KubernetesObject> items) {
        return versionOf(get("limit=" + limit, timeout, timeout, body -> parser.readList(body, items)));
    }

    /** Passes on the type and the object of each event after this version, bookmarks too, until the server ends the watch. */
    void watch(long version, BiConsumer<String, KubernetesObject> events) {
        String query = "allowWatchBookmarks=true&resourceVersion=%d&timeoutSeconds=%d&watch=true"
                .formatted(version, WATCH_TIMEOUT.toSeconds());
        get(
                query,
                ReloadingKubernetesClient.CALL_TIMEOUT,
                WATCH_TIMEOUT.plus(ReloadingKubernetesClient.CALL_TIMEOUT),
                body -> {
                    parser.readEvents(body, (type, object) -> {
                        if (type.equals("ERROR")) {
                            throw refusal((int) object.at().number(500, "code"), object.at());
                        }
                        events.accept(type, object);
                    });
                    return new JsonView(null);
                });
    }

    private JsonView get(
            String query, Duration headersTimeout, Duration readTimeout, Function<InputStream, JsonView> reader) {
        KubernetesClient client = clients.forStreams();
        URI uri = URI.create(client.getMasterUrl().toString().replaceFirst("/*$", "/") + selection + query);
        try (var body = HttpResponseStream.open(client.getHttpClient(), uri, headersTimeout, readTimeout)) {
            if (body.code() != 200) {
                throw refusal(body.code(), statusIn(body.readNBytes(MAX_ERROR_BYTES)));
            }
            return reader.apply(body);
        } catch (IOException | JacksonException e) {
            throw ClusterException.of(e);
        }
    }

    private static JsonView statusIn(byte[] body) {
        try {
            return new JsonView(JsonMapper.shared().readValue(body, Object.class));
        } catch (JacksonException _) {
            return new JsonView(null);
        }
    }

    private static ClusterException refusal(int code, JsonView status) {
        return ClusterException.of(new KubernetesClientException(new StatusBuilder()
                .withCode(code)
                .withMessage(status.text("message").orElse("HTTP " + code))
                .withNewDetails()
                .withRetryAfterSeconds((int) status.number(0, "details", "retryAfterSeconds"))
                .endDetails()
                .build()));
    }

    private static String versionOf(JsonView metadata) {
        return metadata.text("resourceVersion").orElse("");
    }

    private static String selector(String parameter, Map<String, String> values) {
        String terms = new TreeMap<>(values)
                .entrySet().stream()
                        .map(term -> term.getKey() + "=" + term.getValue())
                        .collect(joining(","));
        return terms.isEmpty() ? "" : parameter + "=" + encode(terms) + "&";
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }
}
