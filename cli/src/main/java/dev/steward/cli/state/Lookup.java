package dev.steward.cli.state;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.steward.cli.Stop;
import dev.steward.events.Text;
import dev.steward.events.input.ExternalControllerRemoved;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Finds subjects by what people call them. Whatever cannot be told apart is refused, never guessed. */
public record Lookup(World world) {
    /** Every model that has had this name, or the one with this UUID. */
    public List<KnownModel> allModels(String nameOrUuid) {
        return world.models().stream()
                .filter(model -> nameOrUuid.equalsIgnoreCase(model.name()) || nameOrUuid.equalsIgnoreCase(model.key()))
                .toList();
    }

    public Optional<KnownModel> liveModel(String nameOrUuid) {
        List<KnownModel> live = allModels(nameOrUuid).stream()
                .filter(model -> !model.hasEnded())
                .toList();
        if (live.size() > 1) {
            throw Stop.refused("Several models are named " + nameOrUuid + ". Give the UUID of one: "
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

    /** The live one, or else the one that ended last. */
    public KnownModel model(String nameOrUuid) {
        return liveModel(nameOrUuid)
                .or(() -> allModels(nameOrUuid).stream()
                        .max(comparing(model -> model.status().map(model::since).orElse(Instant.MAX))))
                .orElseThrow(() -> Stop.refused(
                        "There is no model " + Text.quoted(nameOrUuid) + ". `steward status` lists them."));
    }

    /** One that can still be changed. */
    public static KnownModel changeable(KnownModel model) {
        if (model.hasEnded()) {
            throw Stop.refused("The " + model.label() + " has been removed or released.");
        }
        if (model.isDying()) {
            throw Stop.refused("The " + model.label() + " is being destroyed. See `steward why " + model.name() + "`.");
        }
        return model;
    }

    public KnownApplication application(String path) {
        String[] parts = path.split("/", 2);
        if (parts.length != 2) {
            throw Stop.refused("Name the application as MODEL/APPLICATION, not as " + Text.quoted(path) + ".");
        }
        KnownModel model = model(parts[0]);
        return model.findApplication(parts[1].toLowerCase(Locale.ROOT))
                .orElseThrow(() ->
                        Stop.refused("The " + model.label() + " has no application " + Text.quoted(parts[1]) + "."));
    }

    public Subject modelOrApplication(String path) {
        return path.contains("/") ? application(path) : model(path);
    }

    public KnownController controller(String aliasOrUuid) {
        List<KnownController> named = world.controllers().stream()
                .filter(controller ->
                        aliasOrUuid.equals(controller.name()) || aliasOrUuid.equalsIgnoreCase(controller.key()))
                .toList();
        List<KnownController> live = named.stream()
                .filter(controller -> !(controller.lastRequest().orElse(null) instanceof ExternalControllerRemoved))
                .toList();
        if (named.isEmpty()) {
            throw Stop.refused("There is no external controller " + Text.quoted(aliasOrUuid) + ".");
        }
        if (live.size() > 1) {
            throw Stop.refused("Several controllers have that alias. Give the UUID of one: "
                    + live.stream().map(Subject::key).collect(joining(", ")));
        }
        return (live.isEmpty() ? named : live).getFirst();
    }
}
