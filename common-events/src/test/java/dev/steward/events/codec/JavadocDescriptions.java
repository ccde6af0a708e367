package dev.steward.events.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the schemas' descriptions from the records' Javadoc, so that each is written once. */
final class JavadocDescriptions {
    /** These fields mean the same in every record. */
    private static final Map<String, String> COMMON = Map.of(
            "sequence", "Rises with each report of a key, even after a restore of the database.",
            "observed", "Maps each lane to the version of the event that this report reflects.",
            "reason", "A stable CamelCase code that says why the subject waits or has failed.",
            "message", "The state in words, for people. It may be empty.");

    private JavadocDescriptions() {}

    static String of(Class<?> type) {
        return javadoc(type)[0].strip();
    }

    /** Returns the component's {@code @param}, or else its common description, or else the description of its type. */
    static String of(RecordComponent component) {
        String name = component.getName();
        return Stream.of(javadoc(component.getDeclaringRecord()))
                .skip(1)
                .filter(param -> param.startsWith(name + " "))
                .map(param -> param.substring(name.length()).strip())
                .findFirst()
                .orElseGet(() -> COMMON.containsKey(name) ? COMMON.get(name) : of(component.getType()));
    }

    private static String[] javadoc(Class<?> type) {
        Matcher comment = Pattern.compile("/\\*\\*((?:[^*]++|\\*(?!/))*+)\\*/\\s*(?:@.*\\s*)?public (?:record|enum) "
                        + type.getSimpleName() + "\\b")
                .matcher(source(type));
        assertThat(comment.find()).as("%s has Javadoc", type).isTrue();
        return comment.group(1)
                .replaceAll("\n *\\*?", " ")
                .replaceAll("\\{@code ([^}]*)}", "`$1`")
                .replaceAll(" +", " ")
                .split("@param ", -1);
    }

    private static String source(Class<?> type) {
        try {
            return Files.readString(
                    Path.of("src/main/java", type.getNestHost().getName().replace('.', '/') + ".java"));
        } catch (IOException e) {
            throw new UncheckedIOException("A field of " + type + " needs an @param", e);
        }
    }
}
