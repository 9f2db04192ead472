//! Reading, checking, generating and bundling Defilade's scenarios and catalogs.
