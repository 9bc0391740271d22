// An echo agent on a2a-go, over both bindings. Its commands are those of ../js.mjs.
package main

import (
	"context"
	"crypto/ed25519"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"iter"
	"log"
	"net"
	"net/http"
	"os"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2aclient"
	"github.com/a2aproject/a2a-go/v2/a2aclient/agentcard"
	"github.com/a2aproject/a2a-go/v2/a2acrypto"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/a2aproject/a2a-go/v2/a2asrv/push"
)

var users = map[string]string{"Bearer token-of-alice": "alice", "Bearer token-of-bob": "bob"}

const cardTemplate = `{
	"name": "Echo", "description": "Echoes text", "version": "1.0.0",
	"supportedInterfaces": [
		{"url": "%[1]s/rpc", "protocolBinding": "JSONRPC", "protocolVersion": "1.0"},
		{"url": "%[1]s/rest", "protocolBinding": "HTTP+JSON", "protocolVersion": "1.0"}
	],
	"capabilities": {"streaming": true, "pushNotifications": true},
	"securitySchemes": {"bearer": {"httpAuthSecurityScheme": {"scheme": "Bearer"}}},
	"securityRequirements": [{"schemes": {"bearer": {"list": ["echo"]}}}],
	"defaultInputModes": ["text/plain"], "defaultOutputModes": ["text/plain"],
	"skills": [{"id": "echo", "name": "Echo", "description": "Echoes text", "tags": ["echo"]}]
}`

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

type echo struct{}

func (echo) Execute(_ context.Context, call *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
	return func(yield func(a2a.Event, error) bool) {
		text, state := "", a2a.TaskStateCompleted
		for _, part := range call.Message.Parts {
			text += part.Text()
		}
		if text == "wait" {
			state = a2a.TaskStateInputRequired
		}
		if call.StoredTask == nil && !yield(a2a.NewSubmittedTask(call, call.Message), nil) {
			return
		}
		if yield(a2a.NewArtifactEvent(call, a2a.NewTextPart(text)), nil) {
			yield(a2a.NewStatusUpdateEvent(call, state, nil), nil)
		}
	}
}

func (echo) Cancel(_ context.Context, call *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
	return func(yield func(a2a.Event, error) bool) {
		yield(a2a.NewStatusUpdateEvent(call, a2a.TaskStateCanceled, nil), nil)
	}
}

type namer struct {
	a2asrv.PassthroughCallInterceptor
}

func (namer) Before(ctx context.Context, call *a2asrv.CallContext, _ *a2asrv.Request) (context.Context, any, error) {
	header, _ := call.ServiceParams().Get("authorization")
	call.User = a2asrv.NewAuthenticatedUser(users[header[0]], nil)
	return ctx, nil, nil
}

func authenticated(next http.Handler) http.HandlerFunc {
	return func(response http.ResponseWriter, request *http.Request) {
		if users[request.Header.Get("Authorization")] != "" {
			next.ServeHTTP(response, request)
			return
		}
		response.Header().Set("WWW-Authenticate", "Bearer")
		response.WriteHeader(http.StatusUnauthorized)
	}
}

func serve() {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	origin := "http://" + listener.Addr().String()
	card := &a2a.AgentCard{}
	must(card, json.Unmarshal(fmt.Appendf(nil, cardTemplate, origin), card))
	public, private, err := ed25519.GenerateKey(nil)
	signer := must(a2acrypto.NewSigner(a2acrypto.SignerConfig{PrivateKey: must(private, err), KeyID: "1", JWKSURL: origin + "/keys"}))
	card.Signatures = append(card.Signatures, *must(signer.Sign(context.Background(), must(json.Marshal(card)))))
	// By default the sender will not call loopback, where the checker's receiver is.
	sender := push.NewHTTPPushSender(&push.HTTPSenderConfig{AllowPrivateNetworks: os.Getenv("A2A_PUSH") != "default"})
	handler := a2asrv.NewHandler(echo{},
		a2asrv.WithCallInterceptors(namer{}, must(a2asrv.NewAgentCardEnforcer(card))),
		a2asrv.WithPushNotifications(push.NewInMemoryStore(), sender))
	mux := http.NewServeMux()
	mux.Handle(a2asrv.WellKnownAgentCardPath, a2asrv.NewStaticAgentCardHandler(card))
	mux.HandleFunc("/keys", func(response http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(response, `{"keys":[{"kty":"OKP","crv":"Ed25519","kid":"1","x":%q}]}`, base64.RawURLEncoding.EncodeToString(public))
	})
	mux.Handle("/rpc", authenticated(a2asrv.NewJSONRPCHandler(handler)))
	mux.Handle("/rest/", authenticated(http.StripPrefix("/rest", a2asrv.NewRESTHandler(handler))))
	fmt.Println(origin)
	log.Fatal(http.Serve(listener, http.MaxBytesHandler(mux, 1<<20)))
}

type bearer struct{}

func (bearer) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+os.Getenv("A2A_TOKEN"))
	return http.DefaultTransport.RoundTrip(request)
}

func ask(origin string) {
	ctx := context.Background()
	card := must(agentcard.DefaultResolver.Resolve(ctx, origin))
	client := must(a2aclient.NewFromCard(ctx, card, a2aclient.WithJSONRPCTransport(&http.Client{Transport: bearer{}})))
	message := a2a.NewMessage(a2a.MessageRoleUser, a2a.NewTextPart("Hello"))
	fmt.Println(string(must(json.Marshal(must(client.SendMessage(ctx, &a2a.SendMessageRequest{Message: message}))))))
}

func main() {
	if os.Args[1] == "ask" {
		ask(os.Args[2])
	} else {
		serve()
	}
}
