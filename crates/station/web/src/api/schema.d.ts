// Generated from the Rust types by `cargo xtask types`. Do not edit.

export interface paths {
    "/api/openapi.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** This document */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description OpenAPI 3.1 */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content?: never;
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/live": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * A WebSocket that keeps a seat up to date
         * @description For a seat's key. A browser offers the protocols `defilade` and `key.KEY`. Each text message is one of these. The first three give all there is; a slow reader is sent fewer frames.
         */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Its messages */
                101: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Push"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/weblvc": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * A WebSocket that speaks WebLVC: entities, fire and detonations, both ways
         * @description For an umpire's key, which is given as for the seat's socket.
         */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description WebLVC messages, as JSON text */
                101: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content?: never;
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/uploads": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Upload a file that a map is made from
         * @description For the host's key.
         */
        post: {
            parameters: {
                query: {
                    name: string;
                };
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/octet-stream": unknown;
                };
            };
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Done"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/state": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Whose the key is
         * @description For the host's key or a seat's.
         */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["State"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/library": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * The scenarios, maps and battles of the workspace
         * @description For the host's key.
         */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Library"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/vocabulary": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * The tasks, organizations and equipment of the catalog
         * @description For the host's key or a seat's.
         */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Vocabulary"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/maps/generate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Invent a map
         * @description For the host's key.
         */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["Invention"];
                };
            };
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Made"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/maps/build": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Build a map from uploaded files
         * @description For the host's key.
         */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["Sources"];
                };
            };
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Made"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/maps/fetch": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Download a place from public services, and build its map
         * @description For the host's key.
         */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["Download"];
                };
            };
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Made"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/files": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Delete a map, a scenario or an upload
         * @description For the host's key.
         */
        delete: {
            parameters: {
                query: {
                    folder: string;
                    name: string;
                };
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Done"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/map": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * A map's size, place on the Earth, names and layers
         * @description For the host's key or a seat's.
         */
        get: {
            parameters: {
                query?: {
                    map?: string | null;
                };
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["MapInfo"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/map/tile": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * One tile of the map, or of a layer of its analysis
         * @description For the host's key or a seat's.
         */
        get: {
            parameters: {
                query: {
                    map?: string | null;
                    level: number;
                    col: number;
                    row: number;
                    scale?: number | null;
                    base_map?: boolean;
                    layer?: string | null;
                    mobility?: components["schemas"]["MobilityClass"] | null;
                    axis?: string | null;
                };
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "image/png": string;
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/map/heights": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * One tile of heights, in the Terrarium encoding
         * @description For the host's key or a seat's.
         */
        get: {
            parameters: {
                query: {
                    map?: string | null;
                    level: number;
                    col: number;
                    row: number;
                    scale?: number | null;
                    base_map?: boolean;
                    layer?: string | null;
                    mobility?: components["schemas"]["MobilityClass"] | null;
                    axis?: string | null;
                };
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "image/png": string;
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/map/legend": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Analyze the map, and give a layer's key and signs
         * @description For the host's key or a seat's.
         */
        get: {
            parameters: {
                query: {
                    map?: string | null;
                    layer: string;
                    mobility?: components["schemas"]["MobilityClass"] | null;
                    axis?: string | null;
                };
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Legend"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/map/place": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Find a place, and say what is there
         * @description For the host's key or a seat's.
         */
        get: {
            parameters: {
                query?: {
                    map?: string | null;
                    text?: string | null;
                    x?: number | null;
                    y?: number | null;
                };
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Place"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/map/buildings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Floor plans around a place
         * @description For the host's key or a seat's.
         */
        get: {
            parameters: {
                query: {
                    map?: string | null;
                    x: number;
                    y: number;
                    radius_m: number;
                    level: number;
                };
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["FloorPlan"][];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/map/profile": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * The ground along a line, and what is seen of it
         * @description For the host's key or a seat's.
         */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["ProfileQuery"];
                };
            };
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["ProfilePoint"][];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/map/viewshed": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * What can be seen from a place
         * @description For the host's key or a seat's.
         */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["ViewshedQuery"];
                };
            };
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Viewshed"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/map/route": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * The fastest way, and how long it takes
         * @description For the host's key or a seat's.
         */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["RouteQuery"];
                };
            };
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Route"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/scenario": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * A scenario as values, for editing
         * @description For the host's key.
         */
        get: {
            parameters: {
                query: {
                    name: string;
                };
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Draft"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        put?: never;
        /**
         * Save a scenario as TOML
         * @description For the host's key.
         */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["Saving"];
                };
            };
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Saved"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/catalog": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * A catalog file as values, or the bundled catalog
         * @description For the host's key.
         */
        get: {
            parameters: {
                query?: {
                    name?: string | null;
                };
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": {
                            [key: string]: unknown;
                        };
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/scenario/parse": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * A scenario's TOML as values
         * @description For the host's key.
         */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["Text"];
                };
            };
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Draft"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/scenario/check": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Check and deploy a scenario
         * @description For the host's key.
         */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["Draft"];
                };
            };
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Checked"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/scenario/draft": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Draw up a quick battle
         * @description For the host's key.
         */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["Quick"];
                };
            };
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Draft"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/scenario/import": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Add the forces of uploaded spreadsheets, MSDL, C2SIM or ORBAT Mapper files to a scenario
         * @description For the host's key.
         */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["Spreadsheets"];
                };
            };
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Imported"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/battles": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Start a battle
         * @description For the host's key.
         */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["Start"];
                };
            };
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Seating"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        /**
         * Delete a battle with its recording and saves
         * @description For the host's key.
         */
        delete: {
            parameters: {
                query?: {
                    battle?: string | null;
                };
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Done"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/battles/fork": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Load a save, or take over from any moment
         * @description For the host's key or a seat's.
         */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["Fork"];
                };
            };
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Seating"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/seats": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * A battle's seats with their keys, for the host or the umpire
         * @description For the host's key or a seat's.
         */
        get: {
            parameters: {
                query?: {
                    battle?: string | null;
                };
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Seating"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        put?: never;
        /**
         * Name the seats and share out the units, as the host or the umpire
         * @description For the host's key or a seat's.
         */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["Reseating"];
                };
            };
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Seating"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/battle": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * What the seat knows of its battle, as the socket would send it
         * @description For a seat's key.
         */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Situation"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/battle/plan": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Leave the lobby, and begin planning
         * @description For a seat's key.
         */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["Nothing"];
                };
            };
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Done"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/battle/clock": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Start, pause or step the clock, or set its speed
         * @description For a seat's key.
         */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["Pace"];
                };
            };
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Done"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/battle/save": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Save the battle under a name
         * @description For a seat's key.
         */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["NewSave"];
                };
            };
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Done"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/battle/end": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * End the battle now
         * @description For a seat's key.
         */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["Nothing"];
                };
            };
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Done"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/messages": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Send words or an overlay to other seats
         * @description For a seat's key.
         */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["Message"];
                };
            };
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Done"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/orders": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Give orders
         * @description For a seat's key.
         */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["Orders"];
                };
            };
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Done"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/requests": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Ask for fire, aircraft or other support
         * @description For a seat's key.
         */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["Call"];
                };
            };
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Done"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/measures": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Draw a control measure
         * @description For a seat's key.
         */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["Drawing"];
                };
            };
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Done"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        /**
         * Erase a control measure
         * @description For a seat's key.
         */
        delete: {
            parameters: {
                query: {
                    side?: string | null;
                    name: string;
                };
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Done"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/plans": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Replace a unit's row of the execution matrix
         * @description For a seat's key.
         */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["NewRow"];
                };
            };
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Done"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/plans/compare": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Try plans many times from the seat's own picture
         * @description For a seat's key.
         */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["Trial"];
                };
            };
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Findings"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/c2sim/initialization": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * The seat's units and their UUIDs, in C2SIM
         * @description For a seat's key.
         */
        get: {
            parameters: {
                query?: {
                    edition?: number | null;
                };
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/xml": string;
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/c2sim/orders": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Give a C2SIM order
         * @description For a seat's key.
         */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["C2simMessage"];
                };
            };
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["C2simTasks"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/c2sim/reports": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * What the seat knows, as a C2SIM report
         * @description For a seat's key.
         */
        get: {
            parameters: {
                query?: {
                    edition?: number | null;
                };
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/xml": string;
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/umpire": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Change the battle, as the umpire
         * @description For a seat's key.
         */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["Act"];
                };
            };
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Done"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/umpire/network": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Peers, counts and unmapped types of DIS and WebLVC
         * @description For a seat's key.
         */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Network"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/commanders": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * The computer commanders' estimates, plans and reasons
         * @description For a seat's key.
         */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Commander"][];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/review/access": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Open the review to all seats, or close it
         * @description For a seat's key.
         */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["Access"];
                };
            };
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Done"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/review": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * The battle so far as a whole
         * @description For a seat's key.
         */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Overview"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/review/moment": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * One moment: the truth, or a side's belief
         * @description For a seat's key.
         */
        get: {
            parameters: {
                query: {
                    time: number;
                    side?: number | null;
                };
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["View"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/review/why": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Why a unit did what it did
         * @description For a seat's key.
         */
        get: {
            parameters: {
                query: {
                    unit: string;
                    time: number;
                };
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Why"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/review/journal": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * The orders, messages and bookmarks of all seats
         * @description For a seat's key.
         */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Numbered"][];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/review/knew": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * What a seat saw when it gave an order
         * @description For a seat's key.
         */
        get: {
            parameters: {
                query: {
                    number: number;
                };
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["View"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/review/bookmarks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Mark a moment, with a note
         * @description For a seat's key.
         */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["Bookmark"];
                };
            };
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Done"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        /**
         * Delete a bookmark
         * @description For a seat's key.
         */
        delete: {
            parameters: {
                query: {
                    number: number;
                };
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Done"];
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/review/report": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * The report, as one HTML file
         * @description For a seat's key.
         */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description It is done */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "text/html; charset=utf-8": string;
                    };
                };
                /** @description It is refused */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Fault"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** @description Whether the review is open to all seats. */
        Access: {
            /** @description Opening it pauses the battle. */
            open: boolean;
        };
        /** @description One act of the umpire's. Units change hands by /api/seats. */
        Act: {
            /** @constant */
            act: "move";
            unit: string;
            to: number[];
        } | {
            /** @constant */
            act: "repair";
            unit: string;
        } | {
            /** @constant */
            act: "remove";
            unit: string;
        } | {
            /** @constant */
            act: "outage";
            unit: string;
            /** Format: uint32 */
            seconds: number;
        } | {
            /** @constant */
            act: "add";
            units: components["schemas"]["UnitEntry"][];
        } | {
            /** @constant */
            act: "weather";
            weather: components["schemas"]["Weather"];
        } | {
            /** @constant */
            act: "objective";
            objective: components["schemas"]["ObjectiveEntry"];
        } | {
            /** @constant */
            act: "inject";
            name: string;
        } | {
            /** @constant */
            act: "instruct";
            side: string;
            /** @default null */
            unit?: string | null;
            options: components["schemas"]["Temperament"];
            /** @default null */
            objectives?: string[] | null;
        };
        /** @description A door, a window, an opening or stairs. */
        Aperture: {
            /** @description What it is. */
            kind: components["schemas"]["LinkKind"];
            /** @description Its two sides. */
            sides: number[][];
        };
        /** @description One mission of one group. */
        Bar: {
            /** @description The unit's id. */
            unit: string;
            /** @description The mission. */
            role: string;
            /** @description The objective that it serves. */
            objective?: string | null;
            /**
             * Format: uint32
             * @description When it began.
             */
            from: number;
            /**
             * Format: uint32
             * @description When the next began.
             */
            until?: number | null;
        };
        /** @description A battle in a list. */
        BattleCard: {
            /** @description The name of its folder. */
            battle: string;
            /** @description Its title. */
            title: string;
            /** @description How far it has got. None for an unfinished run that no station has opened. */
            stage?: components["schemas"]["Stage"] | null;
            /**
             * Format: uint32
             * @description As far as it is saved.
             */
            time?: number | null;
            /** @description How it ended. */
            result?: string | null;
            /**
             * Format: uint
             * @description How many seats it has.
             */
            seats: number;
            /** @description The battle that it was forked from. */
            forked_from?: string | null;
            /**
             * Format: uint64
             * @description When it was last fought, in seconds since 1970 in UTC.
             */
            changed: number;
            /** @description Its named saves, in order. */
            saves: components["schemas"]["SaveCard"][];
        };
        /** @description A direction that is the same all over the map. */
        Bearing: number | string;
        /** @description One vehicle or soldier. */
        Body: {
            /** @description The id of its platoon or headquarters. */
            unit: string;
            /** @description Its type. */
            kind: string;
            /** @description Where it is. */
            at: number[];
            /**
             * Format: uint16
             * @description Which way it faces, in degrees from grid north.
             */
            heading: number;
            /** @description What has become of it. */
            state: components["schemas"]["BodyState"];
            /**
             * Format: float
             * @description The height of a soldier's floor, if he is indoors.
             */
            floor_m?: number | null;
        };
        /**
         * @description What has become of a vehicle or a soldier.
         * @enum {string}
         */
        BodyState: "fit" | "damaged" | "destroyed" | "prisoner";
        /** @description A moment to mark. */
        Bookmark: {
            /**
             * Format: uint32
             * @description The time.
             */
            time: number;
            /** @description Up to 2,000 characters. */
            note: string;
            /**
             * @description The place to look at.
             * @default null
             */
            at?: number[] | null;
        };
        /** @description What a unit is for. It picks the unit's map symbol. */
        Branch: "armor" | "mechanized" | "motorized" | "infantry" | "reconnaissance" | "anti_tank" | "transport" | "artillery" | "aviation" | "air_defense" | "engineer" | "signal" | "supply" | "maintenance" | "medical" | "chemical" | "decoy" | "civilian";
        /** @description A bridge that is down at the start. */
        BridgeEntry: {
            /** @description A position within 100 m of it. */
            at: components["schemas"]["Position"];
            /** @description The sides that know; all if left out. The others find out when they see it. */
            known_to?: string[] | null;
        };
        /** @description What a seat is told of its battle that seldom changes. */
        Brief: {
            /** @description The battle's name in the workspace. */
            battle: string;
            /** @description Its title. */
            title: string;
            /** @description How far it has got. */
            stage: components["schemas"]["Stage"];
            /**
             * Format: uint32
             * @description The seat's own number.
             */
            seat: number;
            /** @description Every seat. */
            seats: components["schemas"]["Occupant"][];
            /**
             * Format: uint16
             * @description The place of the seat's side in the list of sides.
             */
            side?: number | null;
            /** @description The ids of the units that it commands, each with all below it. */
            commands: string[];
            /** @description The ids of the units that people command, each with all below it, as far as it knows. */
            played: string[];
            /** @description Whether it controls the clock and opens the review. */
            may_run: boolean;
            /** @description Whether the review is open to it. */
            may_review: boolean;
            /** @description Whether the review is open to all. */
            is_review_open: boolean;
            /** @description Whether players see their side's picture besides their own headquarters'. */
            shares_picture: boolean;
            /** @description Whether the page teaches the controls. */
            is_tutorial: boolean;
            /** @description Its briefing; for a seat without a side, the description and every side's. */
            briefing: string;
            /**
             * Format: uint32
             * @description When the battle ends at the latest.
             */
            time_limit: number;
            /**
             * Format: int64
             * @description When it begins, in seconds since 1970 in UTC.
             */
            start?: number | null;
            /** @description The units, objectives and control measures that it knows of. */
            forces: components["schemas"]["Forces"];
            /** @description The rows of the execution matrices that it knows of. */
            plans: components["schemas"]["Row"][];
            /** @description What its side was told of the enemy before the battle. */
            intelligence: components["schemas"]["Rumor"][];
            /** @description By side: the kinds of support that it has units for, as far as the seat knows. */
            services: components["schemas"]["Service"][][];
            /** @description Only for those who see the truth. */
            injects: components["schemas"]["InjectInfo"][];
            /** @description How it ended. */
            ending?: components["schemas"]["Ending"] | null;
        };
        /** @description A C2SIM message. */
        C2simMessage: {
            /** @description Its text, which holds an `OrderBody`. */
            xml: string;
        };
        /** @description One task of a C2SIM order. */
        C2simTask: {
            /** @description Its name, or else its UUID. */
            name: string;
            /** @description Its UUID. */
            uuid?: string | null;
            /** @description The id of its unit, unless it is refused. */
            unit?: string | null;
            /** @description The drill that carries it out, unless it is refused. */
            drill?: string | null;
            /** @description Why it is refused, if it is. */
            refused?: string | null;
            /** @description What was not kept of it. */
            warnings: string[];
        };
        /** @description What has become of the tasks of a C2SIM order. */
        C2simTasks: {
            /** @description In the order's order. */
            tasks: components["schemas"]["C2simTask"][];
        };
        /** @description A call for support. It goes up to the side's pool, which sends whoever is free and in reach. */
        Call: {
            /** @description The id of the unit that asks. */
            unit: string;
            /** @description What it asks for. */
            service: components["schemas"]["Service"];
            /** @description The target, or the place where it is wanted. */
            at: number[];
            /**
             * @description Whether the unit watches the target, and will correct the fire.
             * @default false
             */
            observed?: boolean;
        };
        /** @description What has come of checking a scenario. */
        Checked: {
            /** @description The scenario as TOML. */
            text: string;
            /** @description What the map routes call its map. */
            map?: string | null;
            /** @description What its catalog lets people say, if that is sound. */
            vocabulary?: components["schemas"]["Vocabulary"] | null;
            /** @description What is wrong with it. */
            fault?: components["schemas"]["Fault"] | null;
            /** @description What it allows but can hardly have meant. */
            warnings: string[];
            /** @description It as it begins, with the reinforcements and objectives of its injects, if nothing is wrong. */
            deployed?: components["schemas"]["Deployed"] | null;
        };
        /** @description A unit with a commander of its own. The side's commander leaves it alone. */
        CommandEntry: {
            /** @description The name of the unit's side. */
            side: string;
            /** @description The unit's name. */
            unit: string;
            /** @description "computer" or "person"; the computer if left out. */
            by?: components["schemas"]["Incumbent"] | null;
            /** @description The names of a computer commander's objectives; all of its side's if left out. */
            objectives?: string[] | null;
            /** @description What a computer commander is like; as its side's if left out. */
            staff?: components["schemas"]["Temperament"] | null;
        };
        /** @description One computer commander. */
        Commander: {
            /**
             * Format: uint16
             * @description The place of its side in the list.
             */
            side: number;
            /** @description The id of the unit that it commands; none for a whole side. */
            unit?: string | null;
            /** @description Its options. One that is no longer at work has those that its side began with. */
            options: components["schemas"]["Temperament"];
            /** @description The names of its objectives, if it is at work. */
            objectives?: string[] | null;
            /** @description Its plans, in order. */
            plans: components["schemas"]["StaffPlan"][];
            /** @description Its groups' missions, in order of their start. */
            missions: components["schemas"]["Bar"][];
            /** @description What it did and why, in order. */
            reasons: components["schemas"]["Reason"][];
        };
        /** @description A computer commander. */
        CommanderKind: "rush" | "hold" | "civilian" | "full";
        /** @description Something that has been seen. */
        Contact: {
            /**
             * Format: uint32
             * @description Its number within the side that saw it.
             */
            id: number;
            /** @description Where it seemed to be. */
            at: number[];
            /**
             * Format: uint32
             * @description When it was last seen.
             */
            seen: number;
            /**
             * Format: uint32
             * @description The standard error of that place.
             */
            error_m: number;
            /** @description "unknown", "hostile" or "neutral". */
            affiliation: string;
            /** @description How it moves, if that was made out. */
            class?: components["schemas"]["MobilityClass"] | null;
            /** @description Its type, if that was made out. */
            kind?: string | null;
            /**
             * Format: uint16
             * @description Where it was going, in degrees from grid north.
             */
            heading?: number | null;
            /** @description Whether it was seen destroyed. */
            destroyed: boolean;
        };
        /** @description One course of action that was weighed. */
        Course: {
            /** @description Its playbook. */
            playbook: components["schemas"]["Playbook"];
            /** @description The objective of its main effort. */
            main_effort: string;
            /**
             * Format: float
             * @description The odds there. The plan in hand has none.
             */
            ratio?: number | null;
            /**
             * Format: float
             * @description Its score by rule of thumb, in points.
             */
            score?: number | null;
            /**
             * Format: float
             * @description Its mean margin in the rehearsals, in points.
             */
            margin?: number | null;
            /**
             * Format: float
             * @description Its mean share of losses in them.
             */
            losses?: number | null;
            /** @description Whether it was chosen. */
            is_chosen: boolean;
        };
        /** @description A scenario as it begins. */
        Deployed: {
            /** @description Its units, objectives and control measures. */
            forces: components["schemas"]["Forces"];
            /** @description Where everything stands. */
            view: components["schemas"]["View"];
            /** @description The ids of the units that an inject brings. */
            late: string[];
        };
        /** @description A round area in which aggregates open into entities. */
        DetailEntry: {
            /** @description Its middle. */
            at: components["schemas"]["Position"];
            /**
             * Format: float
             * @description How far it reaches.
             */
            radius_m: number;
        };
        /** @description It has been done. */
        Done: Record<string, never>;
        /** @description A place to download. */
        Download: {
            /** @description The map's name. */
            name: string;
            /** @description Its middle: a name to look up, "LAT,LON" or MGRS. */
            place: string;
            /**
             * Format: float
             * @description The side of the square, up to 60.
             */
            size_km: number;
        };
        /** @description A scenario in the editor. */
        Draft: {
            /** @description Its values, as its file has them. */
            scenario: components["schemas"]["ScenarioFile"];
            /**
             * @description Those of its own organizations and equipment, as a catalog file has them. If left out, those of the file
             *     that the scenario names.
             * @default null
             */
            catalog?: {
                [key: string]: unknown;
            } | null;
            /**
             * @description The TOML that it was opened from, whose comments and layout are kept where nothing has changed.
             * @default
             */
            text?: string;
        };
        /** @description A new control measure. */
        Drawing: {
            /** @description The measure, as in a scenario file. A player's boundary, no-fire or out-of-bounds area binds only his units. */
            measure: components["schemas"]["MeasureEntry"];
        };
        /** @description The size of a unit, smallest first. */
        Echelon: "team" | "squad" | "section" | "platoon" | "company" | "battalion" | "brigade" | "division" | "corps";
        /** @description What an enclosure is. */
        EnclosureKind: "room" | "stairwell" | "hall" | "roof";
        /** @description How a battle ended. */
        Ending: {
            /** @description As "Won by blue". */
            result: string;
            /**
             * Format: uint16
             * @description The place of the winner in the list of sides.
             */
            winner?: number | null;
            /** @description Each side's points. */
            points: number[];
        };
        /** @description One entry of a seat's log. */
        Entry: {
            /**
             * Format: uint32
             * @description The moment that it is about.
             */
            time: number;
            /** @description What it is. */
            kind: components["schemas"]["EntryKind"];
            /** @description Its words. */
            text: string;
            /** @description The name of the seat that it is from. */
            from?: string | null;
            /** @description Whom a message is for. */
            to?: string | null;
            /** @description The place that it is about. */
            at?: number[] | null;
            /** @description The ids of the units that it is about. */
            units?: string[];
            /** @description A message's overlay. For orders, the goal or the target of each unit. */
            strokes?: components["schemas"]["Stroke"][];
            /** @description Whether orders wait until those before them are done. */
            is_queued?: boolean;
            /** @description Whether orders go before those that wait, which then go on. */
            is_first?: boolean;
            /** @description For orders, the task of each unit as it was given. */
            tasks?: components["schemas"]["TaskEntry"][];
        };
        /** @description What an entry of the log is. */
        EntryKind: "report" | "alert" | "order" | "message" | "bookmark" | "save";
        /** @description A type of vehicle or soldier. */
        EquipmentInfo: {
            /** @description How it moves. */
            mobility: components["schemas"]["MobilityClass"];
            /** @description The branch whose symbol suits a sighting of it. */
            branch: components["schemas"]["Branch"];
            /**
             * Format: float
             * @description What it counts for.
             */
            value: number;
            /**
             * Format: float
             * @description The range of its main weapon.
             */
            range_m?: number | null;
        };
        /** @description A commander's estimate of the situation. */
        Estimate: {
            /**
             * Format: float
             * @description Its combat power over the enemy's.
             */
            ratio: number;
            /** @description The parts of the field. */
            zones: components["schemas"]["Zone"][];
            /** @description The ends of the front line. */
            front: number[][];
            /** @description Its spot table: the enemy's forces as it has put them together. */
            spots: components["schemas"]["Spot"][];
            /** @description Where the ground suggests that the unseen are. */
            likely: number[][];
            /** @description Its objectives. */
            stakes: components["schemas"]["Stake"][];
        };
        /** @description How some battles went. */
        Experience: {
            /**
             * Format: uint32
             * @description How many there were.
             */
            battles: number;
            /**
             * Format: float
             * @description The sum of their margins, each as a share of the points at stake.
             */
            margins: number;
        };
        /** @description A direction. */
        Facing: number | components["schemas"]["Position"];
        /** @description Why a request was not carried out. */
        Fault: {
            /** @description The cause. */
            message: string;
            /** @description What to do about it. */
            advice?: string | null;
            /** @description The keys and places in lists that lead to the value in question. */
            path?: string[];
        };
        /**
         * @description What an uploaded file is for.
         * @enum {string}
         */
        FileRole: "elevation" | "features" | "worldcover" | "nlcd" | "corine" | "base_map" | "mapping" | "patch" | "companion";
        /** @description How the plans fared. */
        Findings: {
            /**
             * Format: uint32
             * @description The moment that they were tried from.
             */
            time: number;
            /**
             * Format: uint32
             * @description How far ahead, in seconds.
             */
            seconds: number;
            /**
             * Format: uint
             * @description How often each was tried.
             */
            runs: number;
            /**
             * Format: uint
             * @description The vehicles and soldiers that the enemy is believed to have.
             */
            enemies: number;
            /**
             * Format: uint
             * @description How many objectives were at stake. With none, `success` means nothing.
             */
            objectives: number;
            /** @description In the order of the plans. */
            plans: components["schemas"]["Prospect"][];
        };
        /** @description One level of one building. */
        FloorPlan: {
            /**
             * Format: uint32
             * @description The building's number on its map.
             */
            id: number;
            /** @description A point well inside it. A task for that place is a task for this building. */
            at: number[];
            /** @description Its outer walls. */
            footprint: number[][][];
            /** @description What they are made of. */
            material: components["schemas"]["Material"];
            /** @description Each of its levels, lowest first. */
            levels: number[];
            /**
             * Format: float
             * @description The height of the floor of this level, if it has it.
             */
            floor_m?: number | null;
            /** @description The enclosures on it. */
            rooms: components["schemas"]["Room"][];
            /** @description The doors, windows, openings and stairs on it. */
            apertures: components["schemas"]["Aperture"][];
        };
        /** @description Who takes part and what is drawn on the map, as far as one side or the umpire knows. */
        Forces: {
            /** @description Every side. */
            sides: components["schemas"]["SideInfo"][];
            /** @description Parents come before their children. */
            units: components["schemas"]["UnitInfo"][];
            /** @description What they fight for. */
            objectives: components["schemas"]["ObjectiveInfo"][];
            /** @description The control measures that are in force. */
            measures: components["schemas"]["MeasureInfo"][];
        };
        /** @description The weather of a whole battle. */
        Forecast: components["schemas"]["WeatherEntry"][] | string;
        /** @description A new battle that is an old one up to some moment. */
        Fork: {
            /**
             * @description The old battle's name. An umpire need not give it.
             * @default null
             */
            battle?: string | null;
            /**
             * Format: uint32
             * @description The moment.
             * @default null
             */
            time?: number | null;
            /**
             * Format: uint
             * @description Or else the number of a save.
             * @default null
             */
            save?: number | null;
            /**
             * @description With this, the new battle has one seat, for that whole side. Otherwise it has the old seats, with new keys.
             * @default null
             */
            side?: string | null;
        };
        /** @description How vehicles, soldiers or units stand to each other on the move. */
        Formation: "column" | "line" | "wedge" | "vee" | "echelon-left" | "echelon-right" | "box" | "diamond";
        /** @description The clock, and the field as one seat sees it. */
        Frame: {
            /** @description Whether the clock runs. */
            is_running: boolean;
            /**
             * Format: uint32
             * @description How many times real time it is to run at.
             */
            speed: number;
            /**
             * Format: float
             * @description How many times real time it has run at in the last seconds.
             */
            reached?: number | null;
            /** @description Why it has stopped by itself. */
            trouble?: string | null;
            /** @description The field. */
            view: components["schemas"]["View"];
        };
        /** @description A place where the enemy was seen. */
        Haunt: {
            /**
             * Format: double
             * @description Its latitude.
             */
            lat: number;
            /**
             * Format: double
             * @description Its longitude.
             */
            lon: number;
            /**
             * Format: float
             * @description The share of all that was seen of him in that battle.
             */
            share: number;
        };
        /** @description A round piece of contaminated ground. No agent is modeled. */
        HazardEntry: {
            /** @description Its middle. */
            at: components["schemas"]["Position"];
            /**
             * Format: float
             * @description How far it reaches.
             */
            radius_m: number;
            /**
             * @description When it appears, as "20m" or "0:20:00"; at the start if left out.
             * @example 20m
             */
            from?: string | null;
            /**
             * @description When it is gone; never if left out.
             * @example 2h
             */
            until?: string | null;
            /** @description The sides that know; none if left out. */
            known_to?: string[];
        };
        /** @description Some vehicles or soldiers of one type. */
        Holding: {
            /** @description The equipment's name in the catalog. */
            type: string;
            /**
             * Format: uint32
             * @description How many.
             * @default 1
             */
            count?: number;
        };
        /** @description A scenario with the forces of some spreadsheets. */
        Imported: {
            /** @description The scenario, which is not yet saved. */
            draft: components["schemas"]["Draft"];
            /** @description What was left out or assumed. */
            warnings: string[];
        };
        /** @description Who holds a command. */
        Incumbent: "computer" | "person";
        /** @description Something that happens when its time or its condition comes, or when the umpire sets it off. */
        InjectEntry: {
            /** @description What the umpire knows it by. */
            name: string;
            /**
             * @description What sets it off, or a list of which any will do: "at 20m", "first shot", "blue loses 30%", "blue 2/A
             *     reaches PL Red" or "blue takes Audrode". If left out, only the umpire does.
             */
            when?: components["schemas"]["Texts"] | null;
            /** @description Words for the people of the sides in `to`. */
            message?: string | null;
            /** @description The sides that get the message; all if left out. */
            to?: string[] | null;
            /** @description Reinforcements. They come directly under their side's commander. */
            units?: components["schemas"]["UnitEntry"][];
            /** @description New objectives. */
            objectives?: components["schemas"]["ObjectiveEntry"][];
            /** @description Radios that go dead. */
            outages?: components["schemas"]["OutageEntry"][];
            /** @description "clear", "fog" or another of the catalog's kinds of weather, which sets in. */
            weather?: string | null;
        };
        /** @description Something that the scenario holds back. */
        InjectInfo: {
            /** @description Its name. */
            name: string;
            /** @description What sets it off, besides the umpire. */
            when: string[];
            /** @description What it does, as sentences. */
            acts: string[];
            /** @description Whether it has been set off. */
            is_done: boolean;
        };
        /** @description What one side is told of another's unit before the battle: its strength, and about where it starts. */
        IntelligenceEntry: {
            /** @description The name of the side that is told. */
            to: string;
            /** @description The name of the unit's side. */
            side: string;
            /** @description The unit's name. */
            unit: string;
            /**
             * Format: float
             * @description The place that is told is wrong by up to this; 500 if left out.
             */
            error_m?: number | null;
        };
        /** @description A country to invent. */
        Invention: {
            /** @description The map's name. */
            name: string;
            /**
             * Format: float
             * @description The side of the square, up to 60.
             */
            size_km: number;
            /**
             * Format: uint32
             * @description Picks one country of all those of this size and style.
             */
            seed: number;
            /** @description "rolling", "mountain" or "plain". */
            style: string;
        };
        /** @description One cell of a kill matrix. */
        Kills: {
            /**
             * Format: uint16
             * @description The place in the list of the side that did it.
             */
            side: number;
            /** @description The type that did it, or "mines". */
            killer: string;
            /**
             * Format: uint16
             * @description The place in the list of the victims' side.
             */
            victim_side: number;
            /** @description The victims' type. */
            victim: string;
            /**
             * Format: uint32
             * @description How many.
             */
            count: number;
        };
        /** @description One layer of the terrain analysis. */
        LayerInfo: {
            /** @description What requests call it. */
            name: string;
            /** @description What people call it. */
            title: string;
            /** @description Its heading among the others. */
            group: string;
            /** @description What a scored layer measures. */
            meaning?: string | null;
        };
        /** @description What goes with a layer's tiles. */
        Legend: {
            /** @description What its colors and lines mean. */
            key: components["schemas"]["Sign"][];
            /** @description Its lettered signs. */
            signs: components["schemas"]["Sign"][];
        };
        /** @description A term, or a number from 0 (very low) to 1 (very high). */
        Level: ("very low" | "low" | "medium" | "high" | "very high") | number;
        /** @description What the workspace holds, and what is bundled. */
        Library: {
            /** @description The workspace's folder. */
            workspace: string;
            /** @description The bundled ones first. */
            scenarios: components["schemas"]["ScenarioCard"][];
            /** @description The workspace's own first. */
            maps: components["schemas"]["MapCard"][];
            /** @description The names of the catalog files among the scenarios. */
            catalogs: string[];
            /** @description The names of the files that have been uploaded. */
            uploads: string[];
            /** @description What each of them is likeliest to be for. */
            roles: {
                [key: string]: components["schemas"]["FileRole"];
            };
            /** @description The latest first. */
            battles: components["schemas"]["BattleCard"][];
        };
        /** @description What a link is. */
        LinkKind: "door" | "window" | "opening" | "stairs";
        /** @description How a link to other simulators is going. */
        LinkStatus: {
            /** @description The battle's own site and application. */
            address: number[];
            /**
             * Format: uint64
             * @description The PDUs that it has sent.
             */
            sent: number;
            /**
             * Format: uint64
             * @description The whole PDUs of other simulators in its exercise that it has received.
             */
            received: number;
            /**
             * Format: uint64
             * @description The datagrams that were cut off, too long, or held a PDU that makes no sense.
             */
            malformed: number;
            /**
             * Format: uint64
             * @description The PDUs of other exercises.
             */
            foreign: number;
            /**
             * Format: uint64
             * @description The messages that came faster than the battle took them in.
             */
            dropped: number;
            /** @description The simulators that it has heard of. */
            peers: components["schemas"]["Peer"][];
            /** @description Types that are not mapped, and whatever else wants attention. The list only grows. */
            notices: string[];
        };
        /** @description A vehicle that was destroyed. */
        Loss: {
            /**
             * Format: uint32
             * @description When.
             */
            time: number;
            /**
             * Format: uint16
             * @description The place of its side in the list.
             */
            side: number;
            /** @description Where. */
            at: number[];
        };
        /** @description A new map. */
        Made: {
            /** @description What the map routes and a scenario's `terrain` call it. */
            map: string;
            /** @description What was used. */
            account: string[];
            /** @description What was guessed or left out. */
            warnings: string[];
        };
        /** @description A map in a list. */
        MapCard: {
            /** @description What the map routes and a scenario's `terrain` call it. */
            map: string;
            /** @description What people call it. */
            title: string;
            /** @description The name of its file, unless it is bundled. */
            file?: string | null;
        };
        /** @description A map's size, its place on the Earth, and its names. */
        MapInfo: {
            /** @description Its title. */
            name: string;
            /** @description From west to east, and from south to north. */
            size_m: number[];
            /** @description The UTM easting and northing of its southwest corner. */
            corner: number[];
            /** @description Rows from the south of evenly spaced points from the west, edge to edge, each as latitude and longitude. */
            lattice: number[][][];
            /** @description The credits that must be shown with it. */
            attribution: string[];
            /** @description Whether it has a scan or a photo, which its tiles can show. */
            has_base_map: boolean;
            /** @description Its named places, the most prominent first. */
            places: components["schemas"]["PlaceInfo"][];
            /** @description The layers of its analysis. */
            layers: components["schemas"]["LayerInfo"][];
        };
        /** @description A turning point. */
        Mark: {
            /**
             * Format: uint32
             * @description When.
             */
            time: number;
            /**
             * Format: uint16
             * @description The place in the list of the side that it tells of.
             */
            side?: number | null;
            /** @description What happened. */
            text: string;
        };
        /** @description What a building's walls are made of. */
        Material: "light" | "masonry" | "concrete";
        /** @description A named point, line or area on one side's map. */
        MeasureEntry: {
            /** @description The name of the side that knows of it. */
            side: string;
            /** @description What plans and orders call it. Unique within its side. */
            name: string;
            /** @description What C2SIM orders call it. */
            uuid?: string | null;
            /** @description "point", "phase-line", "route", "area", "boundary", "no-fire" or "out-of-bounds". */
            kind: components["schemas"]["MeasureKind"];
            /** @description A point, or the middle of a round area. */
            at?: components["schemas"]["Position"] | null;
            /**
             * Format: float
             * @description How far a round area reaches; 300 if left out.
             */
            radius_m?: number | null;
            /** @description The points of a line, or the corners of an area, in order. */
            points?: components["schemas"]["Position"][] | null;
            /** @description The units that a boundary, no-fire or out-of-bounds area binds; the whole side if left out. */
            units?: string[] | null;
        };
        /** @description A named point, line or area. */
        MeasureInfo: {
            /** @description Its name. */
            name: string;
            /**
             * Format: uint16
             * @description The place of its side in the list of sides.
             */
            side: number;
            /** @description What it is for. */
            kind: components["schemas"]["MeasureKind"];
            /** @description Its points, in order. */
            points: number[][];
        };
        /** @description What a control measure is for. */
        MeasureKind: "point" | "phase-line" | "route" | "area" | "boundary" | "no-fire" | "out-of-bounds";
        /** @description What a commander has learned of one opponent. */
        Memory: {
            /**
             * @description How the battles went that it opened with each playbook.
             * @default {}
             */
            playbooks?: {
                [key: string]: components["schemas"]["Experience"];
            };
            /**
             * @description The shares of the enemy that it saw on its left, in its center and on its right, summed over its battles.
             * @default [
             *       0,
             *       0,
             *       0
             *     ]
             */
            lanes?: number[];
            /**
             * @description The places where it saw him, the latest last.
             * @default []
             */
            haunts?: components["schemas"]["Haunt"][];
        };
        /** @description Words or an overlay for other seats. The umpire reads them all. */
        Message: {
            /**
             * @description The numbers of the seats: of the sender's own side, or an umpire's. With none it goes to the sender's whole
             *     side, and from a seat without a side to everybody.
             * @default []
             */
            to?: number[];
            /**
             * @description Up to 2,000 characters.
             * @default
             */
            text?: string;
            /**
             * @description An overlay of up to 2,000 points.
             * @default []
             */
            strokes?: components["schemas"]["Stroke"][];
        };
        /** @description How something moves. */
        MobilityClass: "foot" | "wheeled" | "tracked" | "amphibious" | "air";
        /** @description What an order must give for a task to make sense. */
        Need: "to" | "toward" | "follow" | "for";
        /** @description A battle's link to other simulators. */
        Network: {
            /** @description None if it has no link. */
            link?: components["schemas"]["LinkStatus"] | null;
        };
        /** @description A unit's new row of the execution matrix. It drops its orders, and begins at the first phase. */
        NewRow: {
            /** @description The unit's id. */
            unit: string;
            /** @description Its phases, as in a scenario file. With none, it has no plan. */
            phases: components["schemas"]["PhaseEntry"][];
        };
        /** @description A save. */
        NewSave: {
            /** @description What the list of battles calls it. */
            name: string;
        };
        /** @description Nothing is asked. */
        Nothing: Record<string, never>;
        /** @description An entry of the journal. */
        Numbered: {
            /**
             * Format: uint
             * @description Its number.
             */
            number: number;
            /** @description The entry. */
            entry: components["schemas"]["Entry"];
            /** @description For an order: the name of the side of the seat that gave it, if what that seat saw is on record. */
            side?: string | null;
        };
        /** @description Something worth points. */
        ObjectiveEntry: {
            /** @description What the report calls it. */
            name?: string | null;
            /** @description "occupy", "clear", "pass" or "find". */
            kind: components["schemas"]["ObjectiveKind"];
            /** @description The sides that are told of it and can score it. Left out of "occupy", it means all but civilians. */
            sides?: string[] | null;
            /**
             * Format: float
             * @description What it is worth; 100 if left out.
             */
            points?: number | null;
            /** @description The middle of its area. */
            at?: components["schemas"]["Position"] | null;
            /**
             * Format: float
             * @description How far its area reaches; 300 if left out.
             */
            radius_m?: number | null;
            /** @description One end of the line to pass. */
            from?: components["schemas"]["Position"] | null;
            /** @description The other end of the line to pass. */
            to?: components["schemas"]["Position"] | null;
            /**
             * Format: float
             * @description The share of the side's value that must pass; 0.5 if left out.
             */
            share?: number | null;
            /** @description The unit to find: its name, or its side and name, as "red 2/A". */
            target?: string | null;
        };
        /** @description Something worth points. */
        ObjectiveInfo: {
            /** @description Its name. */
            name: string;
            /** @description "occupy", "clear", "pass" or "find". */
            kind: string;
            /** @description Its middle. */
            at: number[];
            /**
             * Format: float
             * @description How far it reaches.
             */
            radius_m: number;
            /** @description The ends of a line to pass. */
            line: number[][];
            /**
             * Format: float
             * @description What it is worth.
             */
            points: number;
            /** @description The places in the list of the sides that can score it, as far as the seat knows. */
            sides: number[];
        };
        /** @description What must be done to score an objective. */
        ObjectiveKind: "occupy" | "clear" | "pass" | "find";
        /** @description An obstacle that is there at the start. */
        ObstacleEntry: {
            /** @description "ditch", "minefield", "wire", "crater" or "rubble". */
            kind: components["schemas"]["ObstacleKind"];
            /** @description The points of its center line, in order. A ditch's berm lies on the left. */
            points?: components["schemas"]["Position"][] | null;
            /** @description The middle of a round crater. */
            at?: components["schemas"]["Position"] | null;
            /**
             * Format: float
             * @description From edge to edge; as the catalog has it for this kind if left out.
             */
            width_m?: number | null;
            /**
             * Format: float
             * @description The mines to a meter of a minefield's front; as the catalog has it if left out.
             */
            mines_per_m?: number | null;
            /** @description The name of the side that made it. */
            side?: string | null;
            /** @description The sides that know. If left out, its side and those friendly to it, or all if it has no side. */
            known_to?: string[] | null;
        };
        /** @description What an obstacle is. */
        ObstacleKind: "ditch" | "minefield" | "wire" | "crater" | "rubble";
        /** @description A seat as the others see it. */
        Occupant: {
            /**
             * Format: uint32
             * @description Its number.
             */
            id: number;
            /** @description Its name. */
            name: string;
            /** @description What it is for. */
            role: components["schemas"]["Role"];
            /** @description The name of its side. */
            side?: string | null;
            /** @description The names of its units, unless it has a whole side or is of another. */
            units: string[];
            /** @description Whether a browser is connected to it. */
            is_present: boolean;
        };
        /** @description An immediate order. */
        OrderEntry: {
            /**
             * @description When it is sent, as "20m" or "0:20:00".
             * @example 20m
             */
            at: string;
            /** @description The name of the unit's side. */
            side: string;
            /** @description The unit's name. */
            unit: string;
            /** @description What becomes of the unit's other tasks; "replace" if left out. */
            precedence?: components["schemas"]["Precedence"] | null;
            /** @description A drill of kind task, as `defilade scenario drills` lists them. An order may also say "resume". */
            task: string;
            /** @description The goal: one of the side's measures or objectives, or a position. */
            to?: components["schemas"]["Position"] | null;
            /** @description The target: one of the side's measures or objectives, a position, a point of the compass or a bearing. */
            toward?: components["schemas"]["Facing"] | null;
            /**
             * Format: float
             * @description How far the goal reaches; as far as its measure or objective does if left out.
             */
            radius_m?: number | null;
            /**
             * Format: float
             * @description How far the target reaches; as far as its measure or objective does if left out.
             */
            target_radius_m?: number | null;
            /** @description The name of a route to take. */
            via?: string | null;
            /** @description The name of the unit to follow. */
            follow?: string | null;
            /** @description The name of the unit to work for: the passengers of a lift, or the observer who corrects its fire. */
            for?: string | null;
            /**
             * Format: float
             * @description The most that its vehicles drive at.
             */
            speed_kmh?: number | null;
            /** @description The formation on the move. */
            formation?: components["schemas"]["Formation"] | null;
            /** @description What may be fired at. */
            weapons?: components["schemas"]["WeaponsControl"] | null;
            /** @description On meeting the enemy: "attack", "halt", "evade", "retreat", "continue" or a drill of kind contact. */
            on_contact?: string | null;
            /** @description On coming under fire: "cover", "evade", "retreat", "continue" or a drill of kind fire. */
            on_fire?: string | null;
        };
        /** @description Orders for some units. If one is refused, none is given. */
        Orders: {
            /** @description Up to 200. */
            orders: components["schemas"]["UnitOrder"][];
        };
        /** @description A template of a unit. */
        OrganizationInfo: {
            /** @description Its size. */
            echelon: components["schemas"]["Echelon"];
            /** @description What it is for. */
            branch: components["schemas"]["Branch"];
        };
        /** @description The radios of a unit and all below it are dead for a while. */
        OutageEntry: {
            /** @description The name of the unit's side. */
            side: string;
            /** @description The unit's name. */
            unit: string;
            /**
             * @description For how long, as "10m".
             * @example 10m
             */
            for: string;
        };
        /** @description A recorded battle as a whole. */
        Overview: {
            /**
             * Format: uint32
             * @description The last second that is recorded.
             */
            end: number;
            /** @description Whether the battle is over. */
            is_over: boolean;
            /** @description All that ever took part. */
            forces: components["schemas"]["Forces"];
            /** @description Its turning points, in order. */
            marks: components["schemas"]["Mark"][];
            /** @description Each vehicle that was destroyed, in order. */
            losses: components["schemas"]["Loss"][];
            /** @description Where each platoon and headquarters went. */
            trails: components["schemas"]["Trail"][];
            /** @description The times that the charts have a point at. */
            times: number[];
            /** @description By side. */
            strengths: components["schemas"]["Strengths"][];
            /** @description Who destroyed what. */
            kills: components["schemas"]["Kills"][];
        };
        /** @description What the clock is to do. What is left out stays as it is. */
        Pace: {
            /**
             * @description Whether it runs. The first start is H-hour.
             * @default null
             */
            running?: boolean | null;
            /**
             * Format: uint32
             * @description How many times real time it runs at, from 1 to 100.
             * @default null
             */
            speed?: number | null;
            /**
             * Format: uint32
             * @description So many seconds are fought as fast as can be, and then it stands.
             * @default null
             */
            step_s?: number | null;
        };
        /** @description One group's part in a plan. */
        Part: {
            /** @description The unit's id. */
            unit: string;
            /** @description Its mission. */
            role: string;
            /** @description About the way that it takes. */
            way: number[][];
        };
        /** @description Something round on the ground. */
        Patch: {
            /** @description What it is. */
            kind: components["schemas"]["PatchKind"];
            /** @description Its middle. */
            at: number[];
            /**
             * Format: float
             * @description How far it reaches.
             */
            radius_m: number;
        };
        /**
         * @description What a patch is.
         * @enum {string}
         */
        PatchKind: "burst" | "smoke" | "flare" | "hazard";
        /** @description Another simulator. */
        Peer: {
            /** @description Its site and application. */
            address: number[];
            /**
             * Format: uint
             * @description How many of its entities have joined the battle.
             */
            entities: number;
            /**
             * Format: double
             * @description The seconds since it was last heard.
             */
            quiet_s: number;
            /** @description Whether that is so long that its entities have left the field. */
            is_silent: boolean;
        };
        /** @description One cell of an execution matrix. */
        PhaseEntry: {
            /** @description What triggers and reports call it; "phase 1" and so on if left out. */
            name?: string | null;
            /**
             * @description What sets it off, or a list of which any will do: "at 20m", "contact", "2/A crosses PL Red", "losses
             *     over 30%", "2/A ends phase 1" or "2/A is ready in phase 1". If left out, the end of the phase before.
             */
            when?: components["schemas"]["Texts"] | null;
            /** @description Whether `when` can set it off before its turn, dropping the phases between. */
            any_time?: boolean | null;
            /** @description A drill of kind task, as `defilade scenario drills` lists them. An order may also say "resume". */
            task: string;
            /** @description The goal: one of the side's measures or objectives, or a position. */
            to?: components["schemas"]["Position"] | null;
            /** @description The target: one of the side's measures or objectives, a position, a point of the compass or a bearing. */
            toward?: components["schemas"]["Facing"] | null;
            /**
             * Format: float
             * @description How far the goal reaches; as far as its measure or objective does if left out.
             */
            radius_m?: number | null;
            /**
             * Format: float
             * @description How far the target reaches; as far as its measure or objective does if left out.
             */
            target_radius_m?: number | null;
            /** @description The name of a route to take. */
            via?: string | null;
            /** @description The name of the unit to follow. */
            follow?: string | null;
            /** @description The name of the unit to work for: the passengers of a lift, or the observer who corrects its fire. */
            for?: string | null;
            /**
             * Format: float
             * @description The most that its vehicles drive at.
             */
            speed_kmh?: number | null;
            /** @description The formation on the move. */
            formation?: components["schemas"]["Formation"] | null;
            /** @description What may be fired at. */
            weapons?: components["schemas"]["WeaponsControl"] | null;
            /** @description On meeting the enemy: "attack", "halt", "evade", "retreat", "continue" or a drill of kind contact. */
            on_contact?: string | null;
            /** @description On coming under fire: "cover", "evade", "retreat", "continue" or a drill of kind fire. */
            on_fire?: string | null;
        };
        /** @description What is at a place. */
        Place: {
            /** @description The place. */
            at: number[];
            /**
             * Format: float
             * @description The height of the ground.
             */
            height_m: number;
            /** @description What covers it. */
            surface: string;
            /** @description Its whereabouts, as "600 m east of Audrode". */
            whereabouts: string;
        };
        /** @description A named place. */
        PlaceInfo: {
            /** @description Its name. */
            name: string;
            /** @description As "town", "village", "peak" or "wood". */
            kind: string;
            /** @description Where it is. */
            at: number[];
        };
        /** @description One unit's row of an execution matrix. */
        PlanEntry: {
            /** @description The name of the unit's side. */
            side: string;
            /** @description The unit's name. Its side's commander leaves it and all below it alone. */
            unit: string;
            /** @description Its tasks, in order. */
            phases: components["schemas"]["PhaseEntry"][];
        };
        /** @description A way of fighting a battle. */
        Playbook: "broad-attack" | "deep-attack" | "envelopment" | "counterattack" | "securing" | "static-defense" | "defense-in-depth" | "delay";
        /** @description A point of the map. */
        Position: string | number[];
        /** @description What an order does to the tasks that a unit already has. */
        Precedence: "replace" | "interrupt" | "queue";
        /** @description Some traits of a unit's people. Their means are derived from what they have left, and cannot be set. */
        ProfileEntry: {
            /** @description How well they aim, load, judge range, tell friend from foe and share out targets. */
            weapon_skill?: components["schemas"]["Level"] | null;
            /** @description How well they drive, keep watch, use the ground and pass orders on. */
            maneuver_skill?: components["schemas"]["Level"] | null;
            /** @description How eager they are to fight. */
            motivation?: components["schemas"]["Level"] | null;
            /** @description How much they belong to their unit and its cause. */
            social_identification?: components["schemas"]["Level"] | null;
            /** @description How they rate themselves against the enemy: high if they think themselves the better. */
            perception_of_enemy?: components["schemas"]["Level"] | null;
            /** @description How fit and rested they are. */
            physical_condition?: components["schemas"]["Level"] | null;
        };
        /** @description One point of a profile. */
        ProfilePoint: {
            /** @description Where it is. */
            at: number[];
            /**
             * Format: float
             * @description How far along the line.
             */
            distance_m: number;
            /**
             * Format: float
             * @description The height of the ground.
             */
            ground_m: number;
            /**
             * Format: float
             * @description The height above that of foliage or a building.
             */
            cover_m: number;
            /** @description Whether a target there can be made out from the line's start. */
            is_seen: boolean;
        };
        /** @description A line to look along. */
        ProfileQuery: {
            /** @description For the host: the map. */
            map?: string | null;
            /** @description Two to 50 points. The eye is at the first. */
            points: number[][];
            /**
             * Format: float
             * @description The height of the eye.
             */
            eye_m: number;
            /**
             * Format: float
             * @description That of the target.
             */
            target_m: number;
        };
        /** @description How one plan fared. */
        Prospect: {
            /** @description The share of tries that ended with all the side's objectives scored. */
            success: components["schemas"]["Span"];
            /** @description The share of the side's value that was lost. */
            own_losses: components["schemas"]["Span"];
            /** @description The same of the believed enemy's. */
            enemy_losses: components["schemas"]["Span"];
            /** @description The side's score, less 100 times the share that it lost. */
            margin: components["schemas"]["Span"];
            /** @description The places of the plans whose margin is significantly lower, by paired t-tests with Holm's correction. */
            beats: number[];
        };
        /** @description One message of the socket. */
        Push: {
            /** @constant */
            type: "brief";
            brief: components["schemas"]["Brief"];
        } | {
            /** @constant */
            type: "frame";
            frame: components["schemas"]["Frame"];
        } | {
            /** @constant */
            type: "log";
            /** Format: uint */
            from: number;
            entries: components["schemas"]["Entry"][];
        };
        /** @description A battle to draw up. */
        Quick: {
            /** @description The map: a bundled one, or a path from the scenarios' folder. */
            map: string;
            /** @description "attack", in which blue attacks and red holds, or "meeting". */
            kind: string;
            /** @description Blue's force, as "company" or "2xtank-battalion". */
            blue: string;
            /** @description Red's. */
            red: string;
            /**
             * Format: uint32
             * @description Chooses the ground, and is the battle's seed.
             */
            seed: number;
            /**
             * @description One of the catalog's kinds of weather.
             * @default null
             */
            weather?: string | null;
        };
        /** @description Something that a commander did, and why. */
        Reason: {
            /**
             * Format: uint32
             * @description When.
             */
            time: number;
            /** @description A sentence. */
            text: string;
        };
        /** @description A square of country, as `defilade terrain generate` invents it. */
        RecipeEntry: {
            /**
             * Format: float
             * @description The side of the square.
             */
            size_km: number;
            /**
             * Format: uint64
             * @description Picks one country of all those of this size and style.
             */
            seed: number;
            /** @description "rolling", "mountain" or "plain"; rolling if left out. */
            style?: string | null;
            /**
             * Format: float
             * @description The side of a cell; 10 if left out.
             */
            cell_m?: number | null;
            /** @description Where on the Earth its middle lies, as "LAT,LON" or MGRS. */
            center?: string | null;
        };
        /** @description How two sides stand to each other. */
        Relation: "hostile" | "neutral" | "friendly";
        /** @description The seats that a battle is to have. */
        Reseating: {
            /**
             * @description The battle's name. An umpire need not give it.
             * @default null
             */
            battle?: string | null;
            /** @description All its seats. Units that lose their seat go to the computer. */
            seats: components["schemas"]["SeatWish"][];
            /**
             * @description Whether players see their side's picture besides their own headquarters'.
             * @default null
             */
            shares_picture?: boolean | null;
        };
        /** @description The largest unit that is a single object. */
        Resolution: "entity" | "company" | "battalion";
        /** @description What a seat is for. */
        Role: "player" | "observer" | "umpire";
        /** @description An enclosure. */
        Room: {
            /** @description What it is. */
            kind: components["schemas"]["EnclosureKind"];
            /** @description Its name. */
            name?: string | null;
            /** @description Its outline, and any holes. */
            rings: number[][][];
        };
        /** @description The fastest way, or as much of it as there is. */
        Route: {
            /** @description Its points, in order. */
            points: number[][];
            /**
             * Format: float
             * @description Its length.
             */
            length_m: number;
            /**
             * Format: float
             * @description How long one vehicle or soldier takes that nothing holds up.
             */
            time_s: number;
            /**
             * Format: float
             * @description How far from the last place it ends, if the ground lets it go no nearer.
             */
            short_m?: number | null;
        };
        /** @description Places to go between. */
        RouteQuery: {
            /** @description For the host: the map. */
            map?: string | null;
            /** @description Two to 50 points, in order. */
            points: number[][];
            /** @description How the mover goes; on tracks if left out. */
            mobility?: components["schemas"]["MobilityClass"] | null;
        };
        /** @description One unit's row of an execution matrix. */
        Row: {
            /** @description The unit's id. */
            unit: string;
            /** @description Its phases, as a scenario file has them. */
            phases: components["schemas"]["PhaseEntry"][];
        };
        /** @description An enemy force that a side has been told of. */
        Rumor: {
            /** @description About where it starts. */
            at: number[];
            /** @description How many of each type it holds. */
            holdings: {
                [key: string]: number;
            };
        };
        /** @description A moment that a battle can be loaded from. */
        SaveCard: {
            /**
             * Format: uint
             * @description What a fork calls it.
             */
            number: number;
            /** @description Its name. */
            name: string;
            /**
             * Format: uint32
             * @description The battle's time.
             */
            time: number;
        };
        /** @description A scenario that has been saved. */
        Saved: {
            /** @description The name of its file. */
            name: string;
            /** @description It as the file has it now. */
            draft: components["schemas"]["Draft"];
        };
        /** @description A scenario to save. */
        Saving: {
            /** @description The name of its file, with or without ".toml". */
            name: string;
            /** @description The scenario. It is saved even if something is wrong with it. */
            draft: components["schemas"]["Draft"];
            /**
             * @description Whether a file of that name may be replaced.
             * @default false
             */
            replace?: boolean;
        };
        /** @description A scenario in a list. */
        ScenarioCard: {
            /** @description The name of its file, or its bundled name. */
            name: string;
            /** @description Whether it comes with the product. */
            is_bundled: boolean;
            /** @description Its title. */
            title: string;
            /** @description The situation. */
            description: string;
            /** @description The size of its largest unit. */
            echelon?: components["schemas"]["Echelon"] | null;
            /** @description Its time limit, as it is written. */
            time_limit: string;
            /** @description What the map routes call its map. */
            map?: string | null;
            /** @description The sides that can be played. */
            sides: components["schemas"]["SideCard"][];
            /** @description Why it cannot be read. */
            fault?: string | null;
        };
        /**
         * Defilade scenario
         * @description A battle: its map, sides, units, objectives and plans.
         */
        ScenarioFile: {
            /**
             * Format: uint32
             * @description The version of this file format; 1 if left out.
             */
            format?: number | null;
            /** @description The battle's title; the file's name if left out. */
            name?: string | null;
            /** @description A few sentences on the situation. */
            description?: string | null;
            /** @description The map. */
            terrain?: components["schemas"]["TerrainEntry"] | null;
            /** @description A catalog file to lay over the bundled one, relative to this file. */
            catalog?: string | null;
            /** @description Drill files or folders of them, relative to this file. Each adds or replaces the drill of its name. */
            drills?: components["schemas"]["Texts"] | null;
            /** @description If false, everyone has the same middling profile, which never shifts and distorts nothing. */
            profile?: boolean | null;
            /** @description If false, nobody is suppressed, tired, late, wasteful of fire or afraid. */
            friction?: boolean | null;
            /** @description If false, every message takes a second for each step, and none is jammed or lost. */
            communications?: boolean | null;
            /** @description If false, nothing burns fuel, breaks down or is resupplied, repaired or evacuated. */
            sustainment?: boolean | null;
            /** @description If false, the day is clear and still and the ground dry, whatever `start` and `weather` say. */
            environment?: boolean | null;
            /** @description If false, civilian sides, decoys and hazards are left out, and nobody is disguised. */
            others?: boolean | null;
            /** @description The largest units that are single objects: "entity", "company" or "battalion"; "entity" if left out. */
            resolution?: components["schemas"]["Resolution"] | null;
            /**
             * Format: uint64
             * @description The seed of all luck; 1 if left out.
             */
            seed?: number | null;
            /**
             * @description When the battle ends at the latest, as "90m", "1h30m" or "1:30:00"; an hour if left out.
             * @example 90m
             */
            time_limit?: string | null;
            /**
             * @description The date and time at which it begins, in the years 1900 to 2200. Without "Z" or an offset it is mean
             *     solar time at the map's middle. If left out, it is full daylight throughout.
             * @example 2026-06-21T04:30:00+02:00
             */
            start?: string | null;
            /** @description One kind of weather, or its changes; clear and still if left out. */
            weather?: components["schemas"]["Forecast"] | null;
            /**
             * Format: float
             * @description The depth of the snow at the start; 0 if left out.
             */
            snow_cm?: number | null;
            /**
             * Format: float
             * @description How wet the ground is at the start, up to 1 when it is soaked; 0 if left out.
             */
            mud?: number | null;
            /**
             * Format: float
             * @description The points that a side loses for each unit of civilians' value that it destroys; 2 if left out.
             */
            harm_points?: number | null;
            /** @description The parties to the battle. They are hostile to each other unless one says otherwise. */
            sides: components["schemas"]["SideEntry"][];
            /** @description The order of battle. */
            units: components["schemas"]["UnitEntry"][];
            /** @description What the sides fight for. */
            objectives?: components["schemas"]["ObjectiveEntry"][];
            /** @description Bridges that are down at the start. */
            dropped_bridges?: components["schemas"]["BridgeEntry"][];
            /** @description Ditches, minefields, wire and craters that are there at the start. */
            obstacles?: components["schemas"]["ObstacleEntry"][];
            /** @description The areas in which aggregates open into entities. */
            detail?: components["schemas"]["DetailEntry"][];
            /** @description Contaminated ground. */
            hazards?: components["schemas"]["HazardEntry"][];
            /** @description The sides' control measures. */
            measures?: components["schemas"]["MeasureEntry"][];
            /** @description The sides' execution matrices, a unit at a time. */
            plans?: components["schemas"]["PlanEntry"][];
            /** @description Immediate orders, which override plans and commanders. */
            orders?: components["schemas"]["OrderEntry"][];
            /** @description The units that have commanders of their own. */
            commands?: components["schemas"]["CommandEntry"][];
            /** @description What the sides' `full` commanders are told of the enemy. */
            intelligence?: components["schemas"]["IntelligenceEntry"][];
            /** @description What is held back until a time, a condition or the umpire sets it off. */
            injects?: components["schemas"]["InjectEntry"][];
        };
        /** @description One side's standing. */
        Score: {
            /**
             * Format: float
             * @description Its points. A review has none before the end.
             */
            points?: number | null;
            /** @description The names of the objectives that it scores. */
            objectives: string[];
        };
        /** @description One seat. */
        Seat: {
            /**
             * Format: uint32
             * @description Its number.
             */
            id: number;
            /** @description What the others know it by. */
            name: string;
            /** @description What it is for. */
            role: components["schemas"]["Role"];
            /** @description The name of its side. */
            side?: string | null;
            /** @description The names of a player's units. With none, a player has the whole side. */
            units: string[];
            /** @description Its link is the station's address with `#key=` and this. */
            key: string;
        };
        /** @description A seat as it is asked for. */
        SeatWish: {
            /**
             * Format: uint32
             * @description The number of a seat that is to stay, with its key. A new seat has none.
             * @default null
             */
            id?: number | null;
            /** @description What the others know it by. */
            name: string;
            /** @description What it is for. */
            role: components["schemas"]["Role"];
            /**
             * @description The name of its side. An umpire has none.
             * @default null
             */
            side?: string | null;
            /**
             * @description The names of a player's units, each with all below it. With none, a player has the whole side.
             * @default []
             */
            units?: string[];
            /**
             * @description Whether it gets a new key, which shuts out whoever has the old one.
             * @default false
             */
            new_key?: boolean;
        };
        /** @description A battle's seats, with their keys. */
        Seating: {
            /** @description The battle's name in the workspace. */
            battle: string;
            /** @description Its title. */
            title: string;
            /** @description How far it has got. */
            stage: components["schemas"]["Stage"];
            /** @description Its seats. */
            seats: components["schemas"]["Seat"][];
            /** @description The numbers of those that a browser is connected to. */
            present: number[];
            /** @description Whether players see their side's picture besides their own headquarters'. */
            shares_picture: boolean;
            /** @description The sides that can be played. */
            sides: string[];
            /** @description All its units. */
            forces: components["schemas"]["Forces"];
        };
        /** @description Something that one unit can ask of a pool of others. */
        Service: "fire" | "smoke" | "illumination" | "precision" | "strike" | "intercept" | "watch" | "supply" | "repair" | "evacuation" | "breach" | "bridge" | "decontamination";
        /** @description Fire from one place at another. */
        Shot: {
            /** @description The shooter's place. */
            from: number[];
            /** @description The target's. */
            to: number[];
            /**
             * Format: uint16
             * @description The place of the shooter's side in the list of sides. A picture does not know that of a stranger.
             */
            side?: number | null;
        };
        /** @description A side that can be played. */
        SideCard: {
            /** @description Its name. */
            name: string;
            /** @description What its players are told. */
            briefing: string;
        };
        /** @description One party to the battle. */
        SideEntry: {
            /** @description What units and objectives call it. */
            name: string;
            /** @description What MSDL and C2SIM call it; made from its name if left out. */
            uuid?: string | null;
            /** @description What its players are told before the battle. If left out, they are shown the `description`. */
            briefing?: string | null;
            /**
             * @description Who gives its orders; if left out, "civilian" if all that it holds is, "full" if it has objectives, and
             *     otherwise "hold".
             */
            commander?: components["schemas"]["CommanderKind"] | null;
            /** @description What its `full` commanders are like. */
            staff?: components["schemas"]["Temperament"] | null;
            /**
             * Format: float
             * @description The points for destroying all its enemies' forces, earned in proportion; 100 if left out.
             */
            loss_points?: number | null;
            /** @description Whether another simulator owns it. Its units and plans are then left out of the battle. */
            elsewhere?: boolean | null;
            /** @description The largest of its units that are single objects; as the scenario's if left out. */
            resolution?: components["schemas"]["Resolution"] | null;
            /** @description The sides that it is friendly with. */
            friendly?: string[];
            /** @description The sides that it neither helps nor fires on. */
            neutral?: string[];
            /**
             * Format: float
             * @description The share of their fuel that its vehicles start with; inherited, or else 1.
             */
            fuel?: number | null;
            /**
             * Format: float
             * @description The share of their ammunition that its vehicles and soldiers start with; inherited, or else 1.
             */
            ammunition?: number | null;
            /** @description "green", "regular", "veteran" or another of the catalog's profiles; inherited, or else regular. */
            quality?: string | null;
            /** @description The traits in which its people differ from their quality. */
            profile?: components["schemas"]["ProfileEntry"] | null;
            /** @description "dispersed", "massed" or another of the catalog's doctrines; inherited, or else dispersed. */
            doctrine?: string | null;
            /** @description The formation on the move. */
            formation?: components["schemas"]["Formation"] | null;
            /** @description What may be fired at. */
            weapons?: components["schemas"]["WeaponsControl"] | null;
            /** @description On meeting the enemy: "attack", "halt", "evade", "retreat", "continue" or a drill of kind contact. */
            on_contact?: string | null;
            /** @description On coming under fire: "cover", "evade", "retreat", "continue" or a drill of kind fire. */
            on_fire?: string | null;
        };
        /** @description One party to a battle. */
        SideInfo: {
            /** @description Its name. */
            name: string;
            /** @description How it stands to the seat's side. For a seat without one, that is to "blue" or else the first. */
            relation: components["schemas"]["Relation"];
        };
        /** @description A sign in a key, or on the map. */
        Sign: {
            /** @description An SVG document, 36 by 22 points. */
            svg: string;
            /** @description Its label or its meaning. */
            text: string;
            /** @description Where it is on the map. */
            at?: number[] | null;
        };
        /** @description All that a seat knows of its battle. */
        Situation: {
            /** @description What seldom changes. */
            brief: components["schemas"]["Brief"];
            /** @description The clock and the field. */
            frame: components["schemas"]["Frame"];
            /** @description Its reports, orders and messages, in order. */
            log: components["schemas"]["Entry"][];
        };
        /** @description The light and the weather. */
        Sky: {
            /** @description Whether it is darker than at the end of civil twilight. */
            is_dark: boolean;
            /**
             * Format: uint32
             * @description How far one sees, with rain and snow counted.
             */
            seeing_m: number;
            /**
             * Format: float
             * @description How hard it rains.
             */
            rain_mm_per_h: number;
            /**
             * Format: float
             * @description How hard it snows.
             */
            snow_cm_per_h: number;
            /**
             * Format: float
             * @description The speed of the wind.
             */
            wind_mps: number;
            /**
             * Format: float
             * @description Where it blows from.
             */
            wind_from_deg: number;
        };
        /** @description A map to build from uploaded files. */
        Sources: {
            /** @description The map's name. */
            name: string;
            /** @description The names of the uploads: any that `terrain build` takes, or one terrain file. */
            files: string[];
            /**
             * @description Its middle, as "LAT,LON" or MGRS. If left out, that of the features, or else of the elevation.
             * @default null
             */
            center?: string | null;
            /**
             * Format: float
             * @description The side of the square, up to 60. The map ends sooner where the elevation does.
             */
            size_km: number;
            /**
             * @description What some of the files are for. That of the others is judged as `/api/library` shows it.
             * @default {}
             */
            roles?: {
                [key: string]: components["schemas"]["FileRole"];
            };
            /**
             * @description The coordinate system of files that name none, as "EPSG:25832".
             * @default null
             */
            crs?: string | null;
            /**
             * @description What the heights are of: "ground", "radar" or "treetops". If left out, it is judged by each file's name.
             * @default null
             */
            height_kind?: string | null;
            /**
             * @description Whether heights that name no unit are in feet.
             * @default false
             */
            in_feet?: boolean;
        };
        /** @description A mean with its 95% confidence interval. */
        Span: {
            /** Format: double */
            mean: number;
            /** Format: double */
            low: number;
            /** Format: double */
            high: number;
        };
        /** @description An enemy force in an estimate. */
        Spot: {
            /** @description Where it was. */
            at: number[];
            /**
             * Format: float
             * @description Its catalog value.
             */
            value: number;
            /**
             * Format: uint32
             * @description When it was last seen; none if it was only told of or supposed.
             */
            seen?: number | null;
        };
        /** @description Spreadsheets to take in. */
        Spreadsheets: {
            /** @description The names of the uploads. A file of MSDL, C2SIM or ORBAT Mapper comes by itself. */
            files: string[];
            /** @description The scenario that their units and equipment are added to. */
            draft: components["schemas"]["Draft"];
        };
        /** @description A plan, with the estimate that led to it. All of it is belief. */
        StaffPlan: {
            /**
             * Format: uint32
             * @description When it was made.
             */
            time: number;
            /** @description "opening", "middle game" or "end game". */
            phase: string;
            /** @description The playbook that was chosen. */
            playbook: components["schemas"]["Playbook"];
            /** @description What the commander had to settle for. */
            caveat?: string | null;
            /**
             * Format: uint32
             * @description How many courses of action were drawn up.
             */
            generated: number;
            /**
             * Format: uint32
             * @description How many of them passed the tests of time and odds.
             */
            feasible: number;
            /** @description The best of those. */
            candidates: components["schemas"]["Course"][];
            /** @description Who does what. */
            assignments: components["schemas"]["Part"][];
            /** @description The targets of preparatory fire. */
            fires: number[][];
            /** @description The estimate. */
            estimate: components["schemas"]["Estimate"];
        };
        /** @description How far a battle has got. */
        Stage: "lobby" | "planning" | "fighting" | "ended";
        /** @description An objective in an estimate. */
        Stake: {
            /** @description Its name. */
            name: string;
            /** @description Its middle. */
            at: number[];
            /** @description "ours", "theirs" or "open". */
            holder: string;
        };
        /** @description A battle to start. */
        Start: {
            /**
             * @description The name of a bundled scenario, or of a file among the workspace's.
             * @default null
             */
            scenario?: string | null;
            /**
             * @description Or else a scenario that need not be saved.
             * @default null
             */
            draft?: components["schemas"]["Draft"] | null;
            /**
             * @description The side of its one seat; the first that fights if left out.
             * @default null
             */
            side?: string | null;
            /**
             * @description With this, every side that fights has the `full` commander at this level for whatever people do not
             *     command and the scenario has no plan for.
             * @default null
             */
            difficulty?: string | null;
            /**
             * Format: uint32
             * @description The seed of its luck; the scenario's if left out.
             * @default null
             */
            seed?: number | null;
            /**
             * @description Whether it waits in its lobby for more seats. Otherwise planning begins at once.
             * @default false
             */
            lobby?: boolean;
        };
        /** @description Whose a key is. */
        State: {
            /** @description The release. */
            version: string;
            /** @description Whether it is the host's. */
            is_host: boolean;
            /** @description A seat's battle. For the host, the one that the command line named. */
            battle?: string | null;
            /**
             * Format: uint32
             * @description The seat's number.
             */
            seat?: number | null;
            /** @description The addresses under which other machines reach the station, as far as it has been told. */
            origins: string[];
        };
        /** @description What one side had left at each of the times. */
        Strengths: {
            /** @description The catalog value. */
            value: number[];
            /** @description The vehicles. */
            vehicles: number[];
            /** @description The soldiers, crews too. */
            soldiers: number[];
        };
        /** @description One line of a drawing. */
        Stroke: {
            /** @description How it is drawn. */
            kind: components["schemas"]["StrokeKind"];
            /** @description Its points, in order. */
            points: number[][];
        };
        /**
         * @description How a line of a drawing is drawn.
         * @enum {string}
         */
        StrokeKind: "line" | "arrow" | "area";
        /** @description A task, and the manner of it. */
        TaskEntry: {
            /** @description A drill of kind task, as `defilade scenario drills` lists them. An order may also say "resume". */
            task: string;
            /** @description The goal: one of the side's measures or objectives, or a position. */
            to?: components["schemas"]["Position"] | null;
            /** @description The target: one of the side's measures or objectives, a position, a point of the compass or a bearing. */
            toward?: components["schemas"]["Facing"] | null;
            /**
             * Format: float
             * @description How far the goal reaches; as far as its measure or objective does if left out.
             */
            radius_m?: number | null;
            /**
             * Format: float
             * @description How far the target reaches; as far as its measure or objective does if left out.
             */
            target_radius_m?: number | null;
            /** @description The name of a route to take. */
            via?: string | null;
            /** @description The name of the unit to follow. */
            follow?: string | null;
            /** @description The name of the unit to work for: the passengers of a lift, or the observer who corrects its fire. */
            for?: string | null;
            /**
             * Format: float
             * @description The most that its vehicles drive at.
             */
            speed_kmh?: number | null;
            /** @description The formation on the move. */
            formation?: components["schemas"]["Formation"] | null;
            /** @description What may be fired at. */
            weapons?: components["schemas"]["WeaponsControl"] | null;
            /** @description On meeting the enemy: "attack", "halt", "evade", "retreat", "continue" or a drill of kind contact. */
            on_contact?: string | null;
            /** @description On coming under fire: "cover", "evade", "retreat", "continue" or a drill of kind fire. */
            on_fire?: string | null;
        };
        /** @description A drill that can be ordered. */
        TaskInfo: {
            /** @description Its name. */
            name: string;
            /** @description What it is for. */
            about: string;
            /** @description What an order for it must give. */
            needs: components["schemas"]["Need"][];
        };
        /** @description What a `full` commander is like. None of it tells the commander anything of the battle in hand. */
        Temperament: {
            /**
             * @description "easy", "medium", "hard" or another of the catalog's `staff.levels`.
             * @default hard
             */
            difficulty?: string;
            /**
             * Format: float
             * @description From 0, which goes by the worst that could happen, to 1, which goes by the best.
             * @default 0.5
             */
            boldness?: number;
            /**
             * Format: float
             * @description The share of its strength whose loss ends an attack, or drives a defender from a forward position.
             * @default 0.5
             */
            acceptable_losses?: number;
            /**
             * Format: float
             * @description The odds that it wants at the point of attack.
             * @default 3
             */
            attack_ratio?: number;
            /**
             * Format: float
             * @description The chance that it skips the opening.
             * @default 0.15000000596046448
             */
            skip_opening?: number;
            /**
             * Format: float
             * @description The chance that it skips the middle game.
             * @default 0.25
             */
            skip_middle?: number;
            /** @description The playbook that it uses whenever that can be done. */
            playbook?: components["schemas"]["Playbook"] | null;
            /**
             * @description Whether it fights its best plans out before it chooses.
             * @default true
             */
            rehearsal?: boolean;
            /**
             * @description Whether it chooses positions and approaches by what can be seen from them.
             * @default true
             */
            terrain_analysis?: boolean;
            /** @description What it has learned in earlier battles. */
            memory?: components["schemas"]["Memory"];
        };
        /** @description Where the map comes from. */
        TerrainEntry: string | components["schemas"]["RecipeEntry"];
        /** @description A scenario's TOML. */
        Text: {
            /** @description The text. */
            text: string;
        };
        /** @description One text, or a list of them. */
        Texts: string | string[];
        /** @description Where one unit went. */
        Trail: {
            /** @description The unit's id. */
            unit: string;
            /** @description When it was at each of the points. */
            times: number[];
            /** @description In order. */
            points: number[][];
        };
        /** @description Plans to be tried. The battle itself is left as it is. */
        Trial: {
            /** @description Two or three, each as new rows of the execution matrix. Units without a row go on as they are. */
            plans: components["schemas"]["NewRow"][][];
            /**
             * Format: uint32
             * @description How often to try each: 2 to 200.
             */
            runs: number;
            /**
             * Format: uint32
             * @description How far ahead to fight: 1 to 240.
             */
            minutes: number;
            /**
             * Format: uint32
             * @description The seconds after which it answers with the tries that it has: 1 to 300.
             */
            patience_s: number;
            /**
             * @description Whether the enemy makes for the side's objectives, and does not stay where he is.
             * @default false
             */
            is_enemy_advancing?: boolean;
            /**
             * @description Whether to leave out what the briefing told of the enemy, and go by contacts alone. If left out, it does so
             *     after the first ten minutes.
             */
            ignores_intelligence?: boolean | null;
        };
        /**
         * @description One unit. An entry with neither `type` nor `equipment` places the template's subunit of that name, or
         *     else groups the units that name it as their `parent`.
         */
        UnitEntry: {
            /** @description The name of its side. */
            side: string;
            /** @description Unique within its side; its type if left out. A template's subunits are named from it, as "2/A". */
            name?: string | null;
            /** @description What MSDL and C2SIM call it; made from its side and name if left out. */
            uuid?: string | null;
            /** @description An organization or a type of equipment in the catalog. */
            type?: string | null;
            /**
             * Format: uint32
             * @description How many of `type`. Equipment makes one unit; organizations stand abreast, as "A", "A-2", "A-3".
             */
            count?: number | null;
            /** @description The name of the unit above it. */
            parent?: string | null;
            /** @description Its size; if left out, by its template or by what it holds. */
            echelon?: components["schemas"]["Echelon"] | null;
            /** @description What it is for; if left out, by its template or by what it holds. */
            branch?: components["schemas"]["Branch"] | null;
            /** @description The middle of its formation. A subunit without one takes its place in its parent's formation. */
            at?: components["schemas"]["Position"] | null;
            /** @description Which way it faces; if left out, as its parent does, or toward an objective or the map's center. */
            facing?: components["schemas"]["Facing"] | null;
            /** @description Whether its passengers start on foot; as its parent's if left out. */
            dismounted?: boolean | null;
            /** @description The largest units in it that are single objects; as its parent's or its side's if left out. */
            resolution?: components["schemas"]["Resolution"] | null;
            /** @description What it holds directly, besides what `type` gives. Above a platoon, that is its headquarters. */
            equipment?: components["schemas"]["Holding"][];
            /**
             * Format: float
             * @description The share of their fuel that its vehicles start with; inherited, or else 1.
             */
            fuel?: number | null;
            /**
             * Format: float
             * @description The share of their ammunition that its vehicles and soldiers start with; inherited, or else 1.
             */
            ammunition?: number | null;
            /** @description "green", "regular", "veteran" or another of the catalog's profiles; inherited, or else regular. */
            quality?: string | null;
            /** @description The traits in which its people differ from their quality. */
            profile?: components["schemas"]["ProfileEntry"] | null;
            /** @description "dispersed", "massed" or another of the catalog's doctrines; inherited, or else dispersed. */
            doctrine?: string | null;
            /** @description The formation on the move. */
            formation?: components["schemas"]["Formation"] | null;
            /** @description What may be fired at. */
            weapons?: components["schemas"]["WeaponsControl"] | null;
            /** @description On meeting the enemy: "attack", "halt", "evade", "retreat", "continue" or a drill of kind contact. */
            on_contact?: string | null;
            /** @description On coming under fire: "cover", "evade", "retreat", "continue" or a drill of kind fire. */
            on_fire?: string | null;
        };
        /** @description One node of an order of battle. */
        UnitInfo: {
            /** @description What requests and views call it. */
            id: string;
            /** @description What people, plans and scenario files call it. */
            name: string;
            /**
             * Format: uint16
             * @description The place of its side in the list of sides.
             */
            side: number;
            /** @description The id of the unit above it. */
            parent?: string | null;
            /** @description Its size. */
            echelon: components["schemas"]["Echelon"];
            /** @description What it is for. */
            branch: components["schemas"]["Branch"];
            /** @description How many of each type it began with. Above a platoon, that is its headquarters. */
            holdings: {
                [key: string]: number;
            };
        };
        /** @description One platoon, a headquarters' own party, or a closed aggregate. */
        UnitMark: {
            /** @description The unit's id. */
            id: string;
            /** @description Its middle. */
            at: number[];
            /**
             * Format: uint32
             * @description When this was true.
             */
            seen: number;
            /**
             * Format: float
             * @description The catalog value of what it has left.
             */
            value: number;
            /**
             * Format: float
             * @description That of what it began with.
             */
            full: number;
            /** @description As "idle", "moving", "fighting", "blocked" or "destroyed". */
            activity: string;
            /** @description "steady", "broken", "spent" or "surrendered". */
            morale: string;
            /** @description The task that it was given. */
            task?: string | null;
            /** @description The reaction that has come between. */
            reaction?: string | null;
            /** @description The task's goal. */
            goal?: number[] | null;
            /** @description The task's target. */
            target?: number[] | null;
            /**
             * Format: uint16
             * @description The place in its plan of the phase that it is in.
             */
            phase?: number | null;
            /**
             * Format: uint8
             * @description How many of its orders have yet to take hold.
             */
            waiting: number;
            /**
             * Format: uint16
             * @description Its vehicles in action.
             */
            vehicles: number;
            /**
             * Format: uint16
             * @description Its soldiers in action, without the crews of vehicles.
             */
            soldiers: number;
            /**
             * Format: uint8
             * @description The percentage of its fuel that is left.
             */
            fuel?: number | null;
            /**
             * Format: uint8
             * @description The percentage of its main ammunition that is left.
             */
            ammunition?: number | null;
            /** @description Whether it is one object that stands for the units in it, which then have no marks. */
            aggregate?: boolean;
        };
        /** @description An order for one unit and all below it. */
        UnitOrder: {
            /** @description The unit's id. */
            unit: string;
            /**
             * @description The task, as in a scenario file. "secure" hands a company or anything larger to its own commander, and
             *     "resume" sends a unit back to its plan.
             */
            task: components["schemas"]["TaskEntry"];
            /**
             * @description What becomes of its other tasks; "replace" if left out.
             * @default replace
             */
            precedence?: components["schemas"]["Precedence"];
        };
        /** @description The field at one moment. */
        View: {
            /**
             * Format: uint32
             * @description The moment.
             */
            time: number;
            /** @description The platoons and the headquarters' own parties whose places are known. */
            units: components["schemas"]["UnitMark"][];
            /** @description What has been seen of others. The truth has none. */
            contacts: components["schemas"]["Contact"][];
            /** @description Single vehicles and soldiers on foot. A picture has only those of the seat's own party. */
            bodies: components["schemas"]["Body"][];
            /** @description The direct fire of the last seconds. */
            shots: components["schemas"]["Shot"][];
            /** @description Bursts, smoke, flares and contaminated ground. */
            patches: components["schemas"]["Patch"][];
            /** @description Obstacles, and the ways through them. */
            works: components["schemas"]["Work"][];
            /** @description The middles of the bridges that are down. */
            dropped_bridges: number[][];
            /** @description The light and the weather. */
            sky: components["schemas"]["Sky"];
            /** @description By side. Only the truth has them. */
            scores: components["schemas"]["Score"][];
        };
        /** @description What is seen from a place. */
        Viewshed: {
            /** @description A PNG as a data URL: yellow where a target is seen, and gray where it is not. */
            image: string;
            /** @description Its southwest corner. */
            low: number[];
            /** @description Its northeast corner. */
            high: number[];
            /**
             * Format: float
             * @description The share of the ground within the radius that is seen.
             */
            share: number;
        };
        /** @description A place to look from. */
        ViewshedQuery: {
            /** @description For the host: the map. */
            map?: string | null;
            /** @description The place. */
            at: number[];
            /**
             * Format: float
             * @description The height of the eye.
             */
            eye_m: number;
            /**
             * Format: float
             * @description That of the target.
             */
            target_m: number;
            /**
             * Format: float
             * @description How far to look, up to 10,000.
             */
            radius_m: number;
        };
        /** @description What a catalog lets people say. */
        Vocabulary: {
            /** @description What can be ordered, by name. */
            tasks: components["schemas"]["TaskInfo"][];
            /** @description The formations on the move. */
            formations: components["schemas"]["Formation"][];
            /** @description The standing procedures for contact. */
            on_contact: string[];
            /** @description Those for incoming fire. */
            on_fire: string[];
            /** @description The templates of units, by name. */
            organizations: {
                [key: string]: components["schemas"]["OrganizationInfo"];
            };
            /** @description The types of vehicles and soldiers, by name. */
            equipment: {
                [key: string]: components["schemas"]["EquipmentInfo"];
            };
            /** @description The kinds of weather, by name. */
            weather: {
                [key: string]: components["schemas"]["Weather"];
            };
            /** @description The qualities of troops. */
            qualities: string[];
            /** @description The ways of fighting. */
            doctrines: string[];
            /** @description The computer commander's levels. */
            difficulties: string[];
            /** @description Its playbooks. */
            playbooks: components["schemas"]["Playbook"][];
        };
        /** @description What may be fired at. */
        WeaponsControl: "hold" | "tight" | "free";
        /** @description The weather over the whole map. */
        Weather: {
            /**
             * Format: float
             * @description How far one sees through fog and haze, before rain and snow are counted.
             */
            visibility_m: number;
            /**
             * Format: float
             * @description How hard it rains.
             */
            rain_mm_per_h: number;
            /**
             * Format: float
             * @description How hard it snows.
             */
            snow_cm_per_h: number;
            /**
             * Format: float
             * @description The share of the sky that is covered.
             */
            cloud: number;
            /**
             * Format: float
             * @description The height of the clouds above the ground.
             */
            cloud_base_m: number;
            /**
             * Format: float
             * @description The speed of the wind.
             */
            wind_mps: number;
            /**
             * Format: float
             * @description Where it blows from, clockwise from grid north.
             */
            wind_from_deg: number;
        };
        /** @description The weather from one time on. What it leaves out is as its `kind` has it, or else stays as it was. */
        WeatherEntry: {
            /**
             * @description When it sets in, as "30m" or "0:30:00"; at the start if left out.
             * @example 30m
             */
            at?: string | null;
            /** @description "clear", "fog" or another of the catalog's kinds of weather. */
            kind?: string | null;
            /**
             * Format: float
             * @description How far one sees through fog and haze, before rain and snow are counted.
             */
            visibility_m?: number | null;
            /**
             * Format: float
             * @description How hard it rains.
             */
            rain_mm_per_h?: number | null;
            /**
             * Format: float
             * @description How hard it snows.
             */
            snow_cm_per_h?: number | null;
            /**
             * Format: float
             * @description The share of the sky that is covered.
             */
            cloud?: number | null;
            /**
             * Format: float
             * @description The height of the clouds above the ground.
             */
            cloud_base_m?: number | null;
            /**
             * Format: float
             * @description The speed of the wind.
             */
            wind_mps?: number | null;
            /** @description Where it blows from. */
            wind_from_deg?: components["schemas"]["Bearing"] | null;
        };
        /** @description Why a unit did what it did. */
        Why: {
            /** @description Paragraphs of plain words, as `defilade explain` prints them. */
            text: string;
        };
        /** @description One straight piece of an obstacle, a lane or a laid bridge. */
        Work: {
            /** @description "ditch", "minefield", "wire", "crater", "rubble", "lane" or "bridge". */
            kind: string;
            /** @description One end. */
            from: number[];
            /** @description The other. */
            to: number[];
            /**
             * Format: float
             * @description From edge to edge.
             */
            width_m: number;
        };
        /** @description One part of the field. */
        Zone: {
            /** @description As "screen left". */
            name: string;
            /** @description Its corners. */
            corners: number[][];
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
