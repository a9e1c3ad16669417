//! The refusals and notes that all operations share.

use givens_core::grid::VariantKind;
use givens_core::message::{OptionName, Setting};
use givens_core::messages;
use givens_engine::check::Part;

messages! {
    /// What is wrong with a request, whatever its operation.
    pub(crate) enum RequestFault {
        NoManuscript =>
            "the upload holds no file to work on, beside its catalogue or original",
            "el envío no contiene ningún archivo aparte del catálogo o el original";
        NoPdf with (marked = Setting("format", "pdf"), report = Setting("format", "html")) =>
            "{marked} marks the faults on a PDF, and none was sent; {report} gives a report on \
             any file",
            "{marked} marca los fallos en un PDF, y no se ha enviado ninguno; {report} da un \
             informe de cualquier archivo";
        UnknownLevel { level: String } with (name = OptionName("level")) =>
            "{name} is {level:?}, which is no level that is known",
            "{name} es {level:?}, que no es un nivel conocido";
        NoPages =>
            "send one PDF or picture",
            "envíe un PDF o una imagen";
        NoSuchPage { page: u32 } =>
            "page {page} cannot be drawn, or the file has no such page",
            "no se puede dibujar la página {page}, o el archivo no la tiene";
        UnusedPart { part: Part } =>
            "the {part} was not used: this operation takes none",
            "no se ha usado el {part}: esta operación no lo admite";
        BrokenGzip { detail: String } =>
            "the gzip data is broken: {detail}",
            "los datos gzip están dañados: {detail}";
        VariantToGenerate { kind: VariantKind } with (kind = Setting("variant", kind)) =>
            "{kind} is only for generating: to be checked, a puzzle must bring its own regions, \
             cages or marks",
            "{kind} solo sirve para generar: para comprobarlo, un sudoku debe traer sus \
             regiones, jaulas o marcas";
    }
}
