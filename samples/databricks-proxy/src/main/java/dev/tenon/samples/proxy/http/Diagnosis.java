package dev.tenon.samples.proxy.http;

import dev.tenon.samples.proxy.rpc.Failure;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpConnectTimeoutException;
import javax.net.ssl.SSLHandshakeException;

/** Says what to do about a failed exchange. It quotes nothing that came back, which might echo the token. */
final class Diagnosis {
    private static final String MAY_HAVE_RUN =
            " The request may have run, so it was not repeated: check its effect before you try again.";
    private static final String CHECK_URL = " Check --databricks-app-url against `databricks apps list`.";
    private static final String CHECK_STATE =
            " See its state with `databricks apps list`, and start it with `databricks apps start NAME`.";

    private final String app;
    private final String loginAdvice;

    Diagnosis(URI endpoint, String loginAdvice) {
        this.app = "The app at " + endpoint.resolve(endpoint.getRawPath());
        this.loginAdvice = loginAdvice;
    }

    static boolean concernsSignIn(Reply reply) {
        int status = reply.status();
        return status == 401 || status == 403 || status / 100 == 3 || (reply.isSuccess() && reply.is("text/html"));
    }

    Failure of(IOException e) {
        if (e instanceof ConnectException || e instanceof HttpConnectTimeoutException) {
            return new Failure(app + " cannot be reached, so nothing was sent. Check that it is running, and check"
                    + " your network and --databricks-app-url.");
        }
        if (e instanceof SSLHandshakeException) {
            return new Failure(app + " failed the TLS handshake (" + e.getMessage() + "). If your network inspects"
                    + " TLS, give Java its certificate with -Djavax.net.ssl.trustStore.");
        }
        return new Failure(app + " dropped the connection or fell silent." + MAY_HAVE_RUN);
    }

    Failure of(Reply reply) {
        return new Failure(app + " " + (reply.isSuccess() ? withoutAnswer(reply) : refusal(reply.status())));
    }

    private String withoutAnswer(Reply reply) {
        if (reply.is("text/html")) {
            return "answered with a web page, probably the sign-in page or that of a stopped app. " + loginAdvice
                    + CHECK_STATE;
        }
        if (reply.isStream()) {
            return "ended its reply before the answer. Databricks Apps ends a request after 120 seconds."
                    + MAY_HAVE_RUN;
        }
        return "sent no JSON-RPC answer (HTTP " + reply.status() + ")." + MAY_HAVE_RUN + CHECK_URL;
    }

    private String refusal(int status) {
        String code = " (HTTP " + status + ").";
        if (status / 100 == 3) {
            return "answered with a redirect, probably to the sign-in page" + code + " The proxy follows none."
                    + " Check that --databricks-host is the app's workspace. " + loginAdvice;
        }
        return switch (status) {
            case 401 ->
                "did not accept your sign-in" + code + " Check that --databricks-host is the app's workspace. "
                        + loginAdvice;
            case 403 ->
                "denied you access" + code + " Ask its owner for the CAN USE permission, and check that"
                        + " the workspace's IP access list admits your network.";
            case 404, 405 -> "has no MCP endpoint there" + code + CHECK_URL;
            case 413 -> "refused the request as too large" + code + " Send less at once.";
            case 429 -> "is getting too many requests" + code + " Wait, then try again.";
            case 502, 503 -> "is stopped, starting or has crashed" + code + CHECK_STATE + MAY_HAVE_RUN;
            case 504 -> "did not answer in time" + code + " Databricks Apps allows 120 seconds." + MAY_HAVE_RUN;
            default ->
                (status >= 500 ? "failed" + code + MAY_HAVE_RUN : "refused the request" + code)
                        + " See the app's logs.";
        };
    }
}
