package dev.steward.cli.file;

import dev.steward.events.EventLimits;
import dev.steward.events.InvalidEventException;
import dev.steward.events.codec.Json;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.KubernetesObjectValidator;
import dev.steward.events.spec.ObjectRef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Validates the manifests of one application and turns them into its {@code objects}. Each finding has a file and a
 * line.
 */
final class ManifestValidator {
    /** Replaces the application's name in the checks that do not depend on it. */
    private static final String ANY_NAME = "a";

    private final CliInputReader.Options options;
    private final List<ParsedCliInput> findings = new ArrayList<>();
    private final List<ParsedManifest> accepted = new ArrayList<>();
    private final Map<ObjectRef, ParsedManifest> seen = new HashMap<>();

    private ManifestValidator(CliInputReader.Options options) {
        this.options = options;
    }

    /**
     * Validates the manifests among the items and keeps their notices and faults. If there is none, the fault is at
     * {@code place}.
     */
    static ManifestValidator of(String place, List<ParsedCliInput> items, CliInputReader.Options options) {
        var set = new ManifestValidator(options);
        var kept = new ArrayList<ParsedManifest>();
        for (ParsedCliInput item : items) {
            if (!(item instanceof ParsedManifest manifest)) {
                set.findings.add(item);
            } else if (set.isIncluded(manifest)) {
                kept.add(manifest);
            }
        }
        ManifestNamespaceRemover.remove(kept, set.findings::add).forEach(set::check);
        if (set.isValid()) {
            set.checkWhole(place);
        }
        return set;
    }

    boolean isValid() {
        return findings.stream().noneMatch(ParsedCliInput.Fault.class::isInstance);
    }

    /** Returns the notices and the faults. */
    List<ParsedCliInput> findings() {
        return List.copyOf(findings);
    }

    /** Returns the manifests that have no fault of their own, as they would be sent. */
    List<ParsedManifest> manifests() {
        return List.copyOf(accepted);
    }

    List<KubernetesObject> objects() {
        return accepted.stream().map(ParsedManifest::object).toList();
    }

    private boolean isIncluded(ParsedManifest manifest) {
        KubernetesObject object = manifest.object();
        if (object.ref().is("", "Namespace")) {
            findings.add(manifest.notice("", object + " is left out, because the model makes the namespace."));
        } else if (HelmHookFilter.isTest(object)) {
            findings.add(manifest.notice("", object + " is left out, because it is a Helm test."));
        } else if (HelmHookFilter.isDeleteOrRollbackOnly(object)) {
            findings.add(manifest.notice(
                    "", object + " is left out, because it is a Helm hook for an uninstall or a rollback."));
        } else if (object.ref().group().equals("kustomize.config.k8s.io")) {
            findings.add(manifest.fault("", InputFolderWalker.KUSTOMIZE_ADVICE));
        } else {
            return true;
        }
        return false;
    }

    private void check(ParsedManifest given) {
        KubernetesObject object = given.object();
        if (KubernetesObjectValidator.exposesSecret(object)) {
            if (!options.plainSecrets()) {
                findings.add(secretFault(given));
                return;
            }
            object = object.with("true", "metadata", "annotations", KubernetesObject.NOT_SECRET);
        }
        ParsedManifest manifest;
        try {
            manifest = given.with(DesiredEventValidator.of(ANY_NAME, List.of(object))
                    .specification()
                    .objects()
                    .getFirst());
        } catch (InvalidEventException e) {
            findings.add(given.fault(e.field().replaceFirst("^data(\\.objects\\[0]\\.?)?", ""), e.problem()));
            return;
        }
        var found = new ArrayList<>(ManifestFieldValidator.of(manifest, options.strict()));
        ParsedManifest earlier = seen.putIfAbsent(object.ref(), manifest);
        if (earlier != null) {
            found.add(manifest.fault("metadata.name", object + " is stated twice, first at " + earlier.place()));
        }
        BuiltInKubernetesKinds.check(manifest).ifPresent(found::add);
        HelmHookFilter.notice(manifest).ifPresent(found::add);
        findings.addAll(found);
        if (found.stream().noneMatch(ParsedCliInput.Fault.class::isInstance)) {
            accepted.add(manifest);
        }
    }

    private static ParsedCliInput.Fault secretFault(ParsedManifest secret) {
        return secret.fault(
                secret.object().at().has("data") ? "data" : "stringData",
                secret.object() + " has values, and topics keep their records for ever. Leave it out and create it in"
                        + " the namespace yourself or, if the values are not secret, give --plain-secrets.");
    }

    private void checkWhole(String place) {
        if (accepted.isEmpty()) {
            findings.add(new ParsedCliInput.Fault(
                    place, "holds no Kubernetes object to apply. To take an application down, use `steward remove`."));
        } else if (accepted.size() > EventLimits.OBJECTS) {
            findings.add(accepted.get(EventLimits.OBJECTS)
                    .fault(
                            "",
                            "there are " + accepted.size() + " objects, and this is the first beyond the limit of "
                                    + EventLimits.OBJECTS + ". Split them between applications."));
        } else {
            try {
                DesiredEventValidator.requireSendable(DesiredEventValidator.of(ANY_NAME, objects()));
            } catch (InvalidEventException e) {
                findings.add(tooLarge(e));
            }
        }
    }

    private ParsedCliInput.Fault tooLarge(InvalidEventException refusal) {
        ParsedManifest largest = accepted.stream()
                .map(manifest -> Map.entry(manifest, Json.bytes(manifest.object())))
                .max(Map.Entry.comparingByValue())
                .orElseThrow()
                .getKey();
        return largest.fault(
                "",
                "the objects do not fit into one event (" + refusal.getMessage() + "). The largest is "
                        + largest.object() + ". Split them between applications.");
    }
}
