package dev.steward.events.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.events.EventLimits;
import dev.steward.events.check.Require;
import java.io.ByteArrayInputStream;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;

/** Checks a PEM bundle of CA certificates. */
final class PemCertificates {
    private static final String FIELD = "caCert";

    private PemCertificates() {}

    /** Returns the bundle with Unix line ends. A refusal never quotes it, because it may be a private key. */
    static String normalise(String pem) {
        Require.length(FIELD, pem, EventLimits.CERTIFICATE_LENGTH);
        Require.that(!pem.contains("PRIVATE KEY"), FIELD, "holds a private key; send only the certificate");
        String text = pem.replace("\r\n", "\n");
        long beginLines =
                text.lines().filter(line -> line.contains("-----BEGIN")).count();
        Require.that(
                beginLines > 0 && beginLines == countParsed(text),
                FIELD,
                "is not X.509 certificates in PEM, each from a line -----BEGIN CERTIFICATE----- to its END line");
        return text;
    }

    private static int countParsed(String pem) {
        try {
            return CertificateFactory.getInstance("X.509")
                    .generateCertificates(new ByteArrayInputStream(pem.getBytes(UTF_8)))
                    .size();
        } catch (CertificateException _) {
            return 0;
        }
    }
}
