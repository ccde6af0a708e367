package dev.steward.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.steward.events.value.Address;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelUuid;
import io.fabric8.kubernetes.api.model.Secret;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The content of an application's config Secret, which the provisioner writes and the migration minion reads. */
public final class JujuAgentConfigSecret {
    private static final String APPLICATION = "JUJU_K8S_APPLICATION";
    private static final String MODEL = "JUJU_K8S_MODEL";
    private static final String PASSWORD = "JUJU_K8S_APPLICATION_PASSWORD";
    private static final String ADDRESSES = "JUJU_K8S_CONTROLLER_ADDRESSES";
    private static final String CA_CERT = "JUJU_K8S_CONTROLLER_CA_CERT";

    private JujuAgentConfigSecret() {}

    /** Returns the whole of the Secret's {@code data}. */
    public static Map<String, String> data(
            ModelUuid model, ApplicationName application, String password, @Nullable Controller controller) {
        var data = new TreeMap<String, String>(controller == null ? Map.of() : controllerData(controller));
        data.put(APPLICATION, encode(application.value()));
        data.put(MODEL, encode(model.value()));
        data.put(PASSWORD, encode(password));
        return data;
    }

    /** Returns the part of {@code data} that names the controller. */
    public static Map<String, String> controllerData(Controller controller) {
        String addresses = controller.addresses().stream().map(Address::value).collect(joining(","));
        return Map.of(ADDRESSES, encode(addresses), CA_CERT, encode(controller.caCert()));
    }

    public static Optional<String> password(Secret secret) {
        return password(secret.getData());
    }

    public static Optional<String> password(Map<String, ?> data) {
        return Optional.ofNullable(data.get(PASSWORD))
                .map(value -> new String(Base64.getDecoder().decode(value.toString()), UTF_8))
                .filter(password -> !password.isEmpty());
    }

    public static boolean hasController(Map<String, ?> data) {
        return data.containsKey(ADDRESSES);
    }

    public static boolean pointsAt(Secret secret, Controller controller) {
        return pointsAt(secret.getData(), controller);
    }

    public static boolean pointsAt(Map<String, ?> data, Controller controller) {
        return data.entrySet().containsAll(controllerData(controller).entrySet());
    }

    private static String encode(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }
}
