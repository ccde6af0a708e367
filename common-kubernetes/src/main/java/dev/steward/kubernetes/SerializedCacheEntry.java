package dev.steward.kubernetes;

import dev.steward.events.spec.KubernetesObject;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Holds an object as the bytes of its JSON, which need a fraction of the memory of a parsed object. A large one is
 * compressed.
 */
final class SerializedCacheEntry {
    private static final int LARGE_BYTES = 4096;
    private static final Set<String> OWNER_LABELS = Set.of(
            StewardLabels.MANAGED_BY, StewardLabels.MODEL_UUID, StewardLabels.APPLICATION, StewardLabels.STATED_BY);

    private final long version;
    private final List<String> indexKeys;

    /** The content leaves out the resource version, so equal bytes mean that nothing of interest has changed. */
    private final byte[] content;

    /** The outline has only the object's name and ownership labels. It is null unless the content is compressed. */
    private final byte @Nullable [] outline;

    SerializedCacheEntry(KubernetesObject object, List<String> indexKeys) {
        byte[] json = write(ManagedFields.withoutFieldSets(object).without("metadata", "resourceVersion"));
        boolean isLarge = json.length > LARGE_BYTES;
        this.version = Long.parseLong(object.resourceVersion());
        this.indexKeys = indexKeys;
        this.content = isLarge ? compress(json) : json;
        this.outline = isLarge ? write(outlineOf(object)) : null;
    }

    long version() {
        return version;
    }

    List<String> indexKeys() {
        return indexKeys;
    }

    boolean hasContentOf(SerializedCacheEntry other) {
        return Arrays.equals(content, other.content);
    }

    KubernetesObject parse() {
        KubernetesObject object = outline == null
                ? read(content)
                : StreamingObjectParser.MAPPER.readValue(
                        new InflaterInputStream(new ByteArrayInputStream(content)), KubernetesObject.class);
        return object.with(Long.toString(version), "metadata", "resourceVersion");
    }

    KubernetesObject parseOutline() {
        return outline == null ? parse() : read(outline);
    }

    private static KubernetesObject outlineOf(KubernetesObject object) {
        var labels = new HashMap<>(object.at("metadata", "labels").fields());
        labels.keySet().retainAll(OWNER_LABELS);
        return ResourceType.of(object)
                .named(object.name())
                .withAll(Map.of("namespace", object.namespace(), "labels", labels), "metadata");
    }

    private static byte[] write(KubernetesObject object) {
        return StreamingObjectParser.MAPPER.writeValueAsBytes(object.json());
    }

    private static KubernetesObject read(byte[] json) {
        return StreamingObjectParser.MAPPER.readValue(json, KubernetesObject.class);
    }

    private static byte[] compress(byte[] json) {
        var compressed = new ByteArrayOutputStream();
        try (var deflater = new Deflater(Deflater.BEST_SPEED);
                var stream = new DeflaterOutputStream(compressed, deflater)) {
            stream.write(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return compressed.toByteArray();
    }
}
