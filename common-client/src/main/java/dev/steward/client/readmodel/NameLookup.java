package dev.steward.client.readmodel;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.steward.client.ChangeRequestRefusedException;
import dev.steward.events.SafeText;
import dev.steward.events.input.ExternalControllerRemoved;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Finds models, applications and controllers by name or UUID. It refuses an ambiguous name instead of guessing. */
public record NameLookup(ReadModel readModel) {
    /** Returns every model that has had this name, or the model with this UUID. */
    public List<ModelProjection> allModels(String nameOrUuid) {
        return readModel.models().stream()
                .filter(model -> nameOrUuid.equalsIgnoreCase(model.name()) || nameOrUuid.equalsIgnoreCase(model.key()))
                .toList();
    }

    public Optional<ModelProjection> liveModel(String nameOrUuid) {
        List<ModelProjection> live = allModels(nameOrUuid).stream()
                .filter(model -> !model.hasEnded())
                .toList();
        if (live.size() > 1) {
            throw new ChangeRequestRefusedException("Several models are named " + nameOrUuid
                    + ". Give the UUID of one: "
                    + live.stream()
                            .map(model -> model.key()
                                    + model.status()
                                            .map(report ->
                                                    " (" + report.status().word() + ")")
                                            .orElse(""))
                            .collect(joining(", ")));
        }
        return live.stream().findFirst();
    }

    /** Returns the live model with this name, or else the one that ended last. */
    public ModelProjection model(String nameOrUuid) {
        return liveModel(nameOrUuid)
                .or(() -> allModels(nameOrUuid).stream()
                        .max(comparing(model -> model.status().map(model::since).orElse(Instant.MAX))))
                .orElseThrow(() -> new ChangeRequestRefusedException(
                        "There is no model " + SafeText.quoted(nameOrUuid) + ". `steward status` lists them."));
    }

    /** Returns the model, or throws if it has ended or is being destroyed. A retired model still stores changes. */
    public static ModelProjection requireChangeable(ModelProjection model) {
        return model.destroy().retiredUntil().isPresent() ? model : requireNoDestroy(model);
    }

    /** Returns the model, or throws if it has ended, is retired or is being destroyed. */
    public static ModelProjection requireNoDestroy(ModelProjection model) {
        if (model.hasEnded()) {
            throw new ChangeRequestRefusedException("The " + model.label() + " has been removed or released.");
        }
        ModelDestroyProgress destroy = model.destroy();
        if (destroy.retiredUntil().isPresent()) {
            throw new ChangeRequestRefusedException("The " + model.label() + " is retired. `steward restore "
                    + model.commandName() + "` brings it back.");
        }
        if (model.isDying()) {
            throw new ChangeRequestRefusedException(
                    "The " + model.label() + " is being destroyed. See `steward why " + model.commandName() + "`"
                            + (destroy.isAccepted()
                                    ? "."
                                    : ", or withdraw the destroy with `steward restore " + model.commandName() + "`."));
        }
        return model;
    }

    public ApplicationProjection application(String path) {
        String[] parts = path.split("/", 2);
        if (parts.length != 2) {
            throw new ChangeRequestRefusedException(
                    "Name the application as MODEL/APPLICATION, not as " + SafeText.quoted(path) + ".");
        }
        ModelProjection model = model(parts[0]);
        return model.findApplication(parts[1].toLowerCase(Locale.ROOT))
                .orElseThrow(() -> new ChangeRequestRefusedException(
                        "The " + model.label() + " has no application " + SafeText.quoted(parts[1]) + "."));
    }

    public EventAndReportProjection modelOrApplication(String path) {
        return path.contains("/") ? application(path) : model(path);
    }

    public JujuControllerProjection controller(String aliasOrUuid) {
        List<JujuControllerProjection> named = readModel.controllers().stream()
                .filter(controller ->
                        aliasOrUuid.equals(controller.name()) || aliasOrUuid.equalsIgnoreCase(controller.key()))
                .toList();
        List<JujuControllerProjection> live = named.stream()
                .filter(controller -> !(controller.lastRequest().orElse(null) instanceof ExternalControllerRemoved))
                .toList();
        if (named.isEmpty()) {
            throw new ChangeRequestRefusedException(
                    "There is no external controller " + SafeText.quoted(aliasOrUuid) + ".");
        }
        if (live.size() > 1) {
            throw new ChangeRequestRefusedException("Several controllers have that alias. Give the UUID of one: "
                    + live.stream().map(EventAndReportProjection::key).collect(joining(", ")));
        }
        return (live.isEmpty() ? named : live).getFirst();
    }
}
