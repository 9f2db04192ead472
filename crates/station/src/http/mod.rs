//! The server: what comes in is checked, and then handed to a route, the socket or the page's files.

mod assets;
mod connections;
mod gate;
mod lanes;
mod live;
pub mod registry;
mod upload;
mod weblvc;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::extract::Request;
use axum::http::{HeaderName, HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};

pub use assets::has_page;
pub use gate::Gate;
use lanes::Lanes;
use registry::{Endpoint, Endpoints};

use crate::fault::{Answer, Fault};
use crate::hall::{Caller, Hall};

pub const LIVE: &str = "/api/live";
pub const WEBLVC: &str = "/api/weblvc";
pub const UPLOADS: &str = "/api/uploads";
pub const DOCUMENT: &str = "/api/openapi.json";
/// The largest request of a seat, and of the host, who sends whole scenarios.
const SEAT_BYTES: usize = 256 << 10;
const HOST_BYTES: usize = 16 << 20;
const BODY_TIME: Duration = Duration::from_secs(30);

const POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; \
                      worker-src 'self' blob:; connect-src 'self' data: blob:; object-src 'none'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

struct Server {
    hall: Arc<Hall>,
    gate: Gate,
    endpoints: Endpoints,
    document: String,
    lanes: Lanes,
}

pub async fn serve(
    listener: std::net::TcpListener,
    hall: Arc<Hall>,
    gate: Gate,
    stop: impl Future<Output = ()>,
) -> std::io::Result<()> {
    listener.set_nonblocking(true)?;
    let listener = tokio::net::TcpListener::from_std(listener)?;
    let (document, endpoints) = {
        let routes = crate::api::routes();
        (routes.document().to_string(), routes.endpoints)
    };
    let server = Arc::new(Server { hall, gate, endpoints, document, lanes: Lanes::new() });
    tokio::select! {
        () = connections::accept(listener, server) => Ok(()),
        () = stop => Ok(()),
    }
}

async fn answer(server: Arc<Server>, peer: SocketAddr, request: Request) -> Response {
    let mut response = server.dispatch(peer, request).await.unwrap_or_else(|fault| server.refuse(fault));
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-store"),
        (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    ];
    for (name, value) in headers {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

impl Server {
    async fn dispatch(&self, peer: SocketAddr, request: Request) -> Answer<Response> {
        self.gate.check_origin(request.headers())?;
        let (method, path) = (request.method().clone(), request.uri().path().to_owned());
        if !path.starts_with("/api/") || path == DOCUMENT {
            self.gate.spend(None, peer.ip())?;
            return match method {
                Method::GET | Method::HEAD if path == DOCUMENT => {
                    Ok(typed(registry::JSON, self.document.clone()))
                }
                Method::GET | Method::HEAD => assets::file(&path),
                _ => Err(Fault::new(405, "this address answers only GET")),
            };
        }
        let key = gate::key_of(request.headers());
        let caller = key.as_deref().and_then(|key| self.hall.identify(key));
        self.gate.spend(caller.as_ref(), peer.ip())?;
        let (key, caller) =
            key.zip(caller).ok_or_else(|| Fault::new(401, "this needs a valid key; open your link again"))?;
        match (&method, path.as_str()) {
            (&Method::GET, LIVE) => live::accept(self.hall.clone(), caller, key, request).await,
            (&Method::GET, WEBLVC) => weblvc::accept(self.hall.clone(), caller, key, request).await,
            (&Method::POST, UPLOADS) => upload::receive(&self.hall, &caller, request).await,
            _ => self.call(self.endpoints.find(method.as_str(), &path)?.clone(), caller, request).await,
        }
    }

    async fn call(&self, endpoint: Arc<Endpoint>, caller: Caller, request: Request) -> Answer<Response> {
        let address = request.uri().clone();
        let input = if request.method() == Method::POST {
            read_body(request.into_body(), if caller == Caller::Host { HOST_BYTES } else { SEAT_BYTES })
                .await?
        } else {
            request.uri().query().unwrap_or_default().into()
        };
        let turn = self.lanes.turn(&address).await;
        let (hall, media_type) = (self.hall.clone(), endpoint.media_type);
        let work = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            (endpoint.handler)(&hall, &caller, &input)
        });
        let bytes = work.await.map_err(|_| Fault::internal("the station failed at this request"))??;
        Ok(typed(media_type, bytes))
    }

    fn refuse(&self, mut fault: Fault) -> Response {
        fault.message = self.hall.workspace.relative(&fault.message);
        let status = StatusCode::from_u16(fault.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let mut response =
            (status, typed(registry::JSON, serde_json::to_vec(&fault).unwrap_or_default())).into_response();
        match status {
            StatusCode::UNAUTHORIZED => {
                response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))
            }
            StatusCode::TOO_MANY_REQUESTS => {
                response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from(1))
            }
            _ => None,
        };
        response
    }
}

async fn read_body(body: Body, most: usize) -> Answer<Vec<u8>> {
    let read = tokio::time::timeout(BODY_TIME, to_bytes(body, most)).await;
    let bytes = read.map_err(|_| Fault::new(408, "the request took too long to arrive"))?;
    let too_large = |_| Fault::new(413, format!("the request is cut off, or larger than {} kB", most >> 10));
    Ok(bytes.map_err(too_large)?.into())
}

fn typed(media_type: &'static str, body: impl Into<Body>) -> Response {
    ([(header::CONTENT_TYPE, media_type)], body.into()).into_response()
}
