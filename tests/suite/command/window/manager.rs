//! What a window manager and a file manager would ask of the viewer's window.

use x11rb::{
    connection::Connection,
    protocol::{
        Event,
        xproto::{
            ClientMessageEvent, ConnectionExt, CreateWindowAux, EventMask, PropMode, SELECTION_NOTIFY_EVENT,
            SelectionNotifyEvent, WindowClass,
        },
    },
    rust_connection::RustConnection,
    wrapper::ConnectionExt as _,
};

use super::desktop::Desktop;

const XDND_VERSION: u32 = 5;

struct Client {
    server: RustConnection,
    viewer: u32,
}

impl Client {
    fn of(desktop: &Desktop) -> Self {
        Self { server: RustConnection::connect(Some(&desktop.display)).unwrap().0, viewer: desktop.window() }
    }

    fn atom(&self, name: &str) -> u32 {
        self.server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }

    fn tell(&self, kind: &str, data: [u32; 5]) {
        let message = ClientMessageEvent::new(32, self.viewer, self.atom(kind), data);
        self.server.send_event(false, self.viewer, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    }

    fn wait_for<T>(&self, pick: impl Fn(Event) -> Option<T>) -> T {
        std::iter::repeat_with(|| self.server.wait_for_event().unwrap()).find_map(pick).unwrap()
    }
}

impl Desktop {
    /// As the button in its title bar does.
    pub fn ask_to_close(&self) {
        let client = Client::of(self);
        client.tell("WM_PROTOCOLS", [client.atom("WM_DELETE_WINDOW"), 0, 0, 0, 0]);
    }

    /// Drops a file of the folder by XDND.
    pub fn drop_file(&self, name: &str) {
        let client = Client::of(self);
        let (server, now) = (&client.server, x11rb::CURRENT_TIME);
        let (source, root) = (server.generate_id().unwrap(), server.setup().roots[0].root);
        server
            .create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &CreateWindowAux::new())
            .unwrap();
        server.set_selection_owner(source, client.atom("XdndSelection"), now).unwrap();
        client.tell("XdndEnter", [source, XDND_VERSION << 24, client.atom("text/uri-list"), 0, 0]);
        client.tell("XdndPosition", [source, 0, 0, now, client.atom("XdndActionCopy")]);

        let asked =
            client.wait_for(|event| if let Event::SelectionRequest(asked) = event { Some(asked) } else { None });
        let list = format!("file://{}\r\n", self.folder.path(name).display());
        server
            .change_property8(PropMode::REPLACE, asked.requestor, asked.property, asked.target, list.as_bytes())
            .unwrap();
        let given = SelectionNotifyEvent {
            response_type: SELECTION_NOTIFY_EVENT,
            sequence: 0,
            time: asked.time,
            requestor: asked.requestor,
            selection: asked.selection,
            target: asked.target,
            property: asked.property,
        };
        server.send_event(false, asked.requestor, EventMask::NO_EVENT, given).unwrap();

        client.tell("XdndDrop", [source, 0, now, 0, 0]);
        let finished = client.atom("XdndFinished");
        client.wait_for(|event| matches!(event, Event::ClientMessage(it) if it.type_ == finished).then_some(()));
    }
}
