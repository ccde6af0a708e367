package dev.steward.provisioner.kinds;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.steward.events.spec.KubernetesObject;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Records in an annotation what storage a manifest asked for, if an admission policy has changed the class or size. */
public final class RequestedStorageAnnotation {
    /** Holds a line for each such storage, with its claims' name, its size and its class. */
    private static final String ANNOTATION = "steward/stated-storage";

    private RequestedStorageAnnotation() {}

    /** Returns the annotations for an object that was just created. There are none if it kept to the manifest. */
    public static Map<String, String> marks(List<VolumeClaimTemplate> stated, List<VolumeClaimTemplate> created) {
        Map<String, VolumeClaimTemplate> byName = created.stream()
                .collect(toMap(VolumeClaimTemplate::claimName, Function.identity(), (first, _) -> first));
        String lines = stated.stream()
                .filter(wanted -> Stream.ofNullable(byName.get(wanted.claimName()))
                        .anyMatch(made -> wanted.contradictedBy(made).isPresent()
                                || wanted.size().compareTo(made.size()) != 0))
                .map(wanted -> String.join(
                        " ", wanted.claimName(), wanted.sizeAsStated(), requireNonNullElse(wanted.storageClass(), "")))
                .collect(joining("\n"));
        return lines.isEmpty() ? Map.of() : Map.of(ANNOTATION, lines);
    }

    /** Returns one of the live object's templates as it was stated. */
    public static VolumeClaimTemplate of(VolumeClaimTemplate template, KubernetesObject live) {
        return live.annotation(ANNOTATION).stream()
                .flatMap(String::lines)
                .map(line -> line.split(" ", -1))
                .filter(words -> words.length == 3 && words[0].equals(template.claimName()))
                .findFirst()
                .map(words -> template.with(words[1], words[2].isEmpty() ? template.storageClass() : words[2]))
                .orElse(template);
    }
}
