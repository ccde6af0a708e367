package dev.steward.sandbox.server;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.steward.sandbox.host.OwnerOnlyFiles;
import dev.steward.sandbox.host.PortAllocator;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;

/** The credentials of a local control plane, kept in {@code dir} so that they stay valid across runs. */
record ControlPlaneKeys(Path dir) {
    /** The API server signs its own certificate, for a year, when it finds none. */
    private static final Duration RENEW_AFTER = Duration.ofDays(180);

    static ControlPlaneKeys prepare(Path dir) {
        var keys = new ControlPlaneKeys(dir);
        OwnerOnlyFiles.write(keys.tokens(), keys.token() + ",admin,admin,system:masters\n");
        OwnerOnlyFiles.readOrCreate(keys.accountKey(), ControlPlaneKeys::newPrivateKey);
        Instant signed = Instant.ofEpochMilli(keys.certificate().toFile().lastModified());
        if (!keys.hasCertificate() || signed.plus(RENEW_AFTER).isBefore(Instant.now())) {
            OwnerOnlyFiles.delete(keys.certificates());
        }
        return keys;
    }

    Path tokens() {
        return dir.resolve("tokens.csv");
    }

    Path accountKey() {
        return dir.resolve("service-accounts.key");
    }

    Path certificates() {
        return dir.resolve("certificates");
    }

    Path certificate() {
        return certificates().resolve("apiserver.crt");
    }

    /** Returns whether the certificate is complete. The API server writes the key after the certificate. */
    boolean hasCertificate() {
        return Files.exists(certificate())
                && certificates().resolve("apiserver.key").toFile().length() > 0;
    }

    String kubeconfig(int port) {
        byte[] authority = OwnerOnlyFiles.read(certificate()).orElseThrow().getBytes(US_ASCII);
        return """
                apiVersion: v1
                kind: Config
                current-context: steward-sandbox
                contexts:
                - name: steward-sandbox
                  context:
                    cluster: steward-sandbox
                    user: steward-sandbox
                clusters:
                - name: steward-sandbox
                  cluster:
                    server: https://%s:%s
                    certificate-authority-data: %s
                users:
                - name: steward-sandbox
                  user:
                    token: "%s"
                """.formatted(PortAllocator.LOOPBACK, port, Base64.getEncoder().encodeToString(authority), token());
    }

    private String token() {
        return OwnerOnlyFiles.secret(dir.resolve("token"));
    }

    private static String newPrivateKey() {
        try {
            var generator = KeyPairGenerator.getInstance("RSA");
            generator.initialize(2048);
            byte[] key = generator.generateKeyPair().getPrivate().getEncoded();
            return "-----BEGIN PRIVATE KEY-----\n%s\n-----END PRIVATE KEY-----"
                    .formatted(Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(key));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has RSA", e);
        }
    }
}
