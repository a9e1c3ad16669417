//! The refusals of the server itself.

use givens_core::message::Message;
use givens_core::messages;

messages! {
    /// What the server has no room for.
    pub(crate) enum Overload {
        Jobs =>
            "the server runs as many jobs as it can",
            "el servidor atiende todos los trabajos que puede";
        Children =>
            "the server reads as many PDFs and pictures as it can",
            "el servidor lee todos los PDF e imágenes que puede";
        Threads =>
            "no thread could be started",
            "no se ha podido iniciar ningún hilo";
        Memory =>
            "the server holds as many uploads as it can",
            "el servidor guarda todos los envíos que puede";
        Stopping =>
            "the server is shutting down",
            "el servidor se está deteniendo";
    }
}

messages! {
    /// Why the server refuses a request.
    pub(crate) enum HttpFault {
        LargeBody { limit: usize } =>
            "the body is larger than the limit of {limit} bytes; send it in parts",
            "el cuerpo supera el límite de {limit} bytes; envíelo por partes";
        SlowBody { seconds: f64 } =>
            "the body did not arrive within {seconds} s",
            "el cuerpo no llegó en {seconds} s";
        BrokenBody =>
            "the body broke off, or its chunks are malformed",
            "el cuerpo se cortó, o sus fragmentos están mal formados";
        NoToken =>
            "send the server's token as `Authorization: Bearer …`",
            "envíe la clave del servidor como `Authorization: Bearer …`";
        Busy { cause: Message } =>
            "{cause}; try again in a moment",
            "{cause}; inténtelo de nuevo en un momento";
        ClientLeft =>
            "the client closed its connection, so the work was stopped",
            "el cliente cerró su conexión, así que se detuvo el trabajo";
        Internal =>
            "the server failed on this request; its log has the request id and the place",
            "el servidor ha fallado con esta petición; su registro tiene el identificador de la \
             petición y el lugar";
        NoRoute =>
            "there is no such route; /docs lists them",
            "no existe esa ruta; /docs las enumera";
        OtherMethod { method: String } =>
            "this route does not take {method}; operations take POST, and the others GET",
            "esta ruta no admite {method}; las operaciones usan POST, y las demás GET";
        OtherEncoding =>
            "the only Content-Encoding that is read is gzip",
            "el único Content-Encoding que se lee es gzip";
        BrokenUpload { detail: String } =>
            "the multipart body is broken: {detail}",
            "el cuerpo multipart está dañado: {detail}";
        TooManyFiles { limit: usize } =>
            "an upload holds at most {limit} files",
            "un envío admite {limit} archivos como máximo";
        NoFile =>
            "the upload holds no file",
            "el envío no contiene ningún archivo";
        OptionAsPart { name: String } =>
            "the part {name:?} is not a file; options go in the query string",
            "la parte {name:?} no es un archivo; las opciones van en la dirección";
        MoreNotes { count: usize } =>
            "notes that do not fit here: {count}; a JSON reply has them all",
            "notas que no caben aquí: {count}; una respuesta JSON las tiene todas";
    }
}
