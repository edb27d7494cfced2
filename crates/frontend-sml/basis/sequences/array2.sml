(* public: signature ARRAY2, structure Array2 *)

signature ARRAY2 =
sig
  eqtype 'a array
  type 'a region = {base : 'a array, row : int, col : int, nrows : int option, ncols : int option}
  datatype traversal = RowMajor | ColMajor
  val array : int * int * 'a -> 'a array
  val fromList : 'a list list -> 'a array
  val tabulate : traversal -> int * int * (int * int -> 'a) -> 'a array
  val sub : 'a array * int * int -> 'a
  val update : 'a array * int * int * 'a -> unit
  val dimensions : 'a array -> int * int
  val nCols : 'a array -> int
  val nRows : 'a array -> int
  val row : 'a array * int -> 'a vector
  val column : 'a array * int -> 'a vector
  val copy : {src : 'a region, dst : 'a array, dst_row : int, dst_col : int} -> unit
  val appi : traversal -> (int * int * 'a -> unit) -> 'a region -> unit
  val app : traversal -> ('a -> unit) -> 'a array -> unit
  val foldi : traversal -> (int * int * 'a * 'b -> 'b) -> 'b -> 'a region -> 'b
  val fold : traversal -> ('a * 'b -> 'b) -> 'b -> 'a array -> 'b
  val modifyi : traversal -> (int * int * 'a -> 'a) -> 'a region -> unit
  val modify : traversal -> ('a -> 'a) -> 'a array -> unit
end

structure Array2 : ARRAY2 =
struct
  (* Row after row in one block. A record, unlike a datatype, admits equality at any element. *)
  type 'a array = {cells : 'a array, rows : int, cols : int}
  type 'a region = {base : 'a array, row : int, col : int, nrows : int option, ncols : int option}
  datatype traversal = RowMajor | ColMajor

  fun dimensions ({rows, cols, ...} : 'a array) = (rows, cols)
  fun nRows (a : 'a array) = #rows a
  fun nCols (a : 'a array) = #cols a

  fun offset (a, r, c) = Raw.plus (Raw.times (r, nCols a), c)
  fun get (a : 'a array, r, c) = Raw.get (#cells a, offset (a, r, c))
  fun set (a : 'a array, r, c, x) = Raw.set (#cells a, offset (a, r, c), x)
  fun contains (a, r, c) = Raw.below (r, nRows a) andalso Raw.below (c, nCols a)

  fun sub (a, r, c) = if contains (a, r, c) then get (a, r, c) else raise Subscript
  fun update (a, r, c, x) = if contains (a, r, c) then set (a, r, c, x) else raise Subscript

  fun create (rows, cols) : 'a array =
    if rows < 0 orelse cols < 0 then raise Size
    else
      {cells = Block.create (rows * cols handle Overflow => raise Size), rows = rows, cols = cols}

  fun array (rows, cols, x) =
    let val a as {cells, ...} = create (rows, cols)
    in Raw.fill (cells, 0, Raw.length cells, x); a end

  fun fromList lists =
    let
      val cols = case lists of [] => 0 | first :: _ => length first
      val a as {cells, ...} = create (length lists, cols)
      fun store (x, at) = (Raw.set (cells, at, x); Raw.inc at)
      fun storeRow (list, at) = if length list = cols then foldl store at list else raise Size
    in ignore (foldl storeRow 0 lists); a end

  (* Folds over a rectangle of positions. `f` is called in one place, so it is inlined once. *)
  fun traverse (order, (row, nrows), (col, ncols), init, f) =
    let
      val byRow = order = RowMajor
      val (rowEnd, colEnd) = (Raw.plus (row, nrows), Raw.plus (col, ncols))
      val (major, majorEnd, minor, minorEnd) =
        if byRow then (row, rowEnd, col, colEnd) else (col, colEnd, row, rowEnd)
      fun outer (i, acc) =
        let
          fun inner (j, acc) =
            if j < minorEnd
            then inner (Raw.inc j, f (if byRow then i else j, if byRow then j else i, acc))
            else outer (Raw.inc i, acc)
        in if i < majorEnd then inner (minor, acc) else acc end
    in if minor = minorEnd then init else outer (major, init) end

  fun tabulate order (rows, cols, f) =
    let val a = create (rows, cols)
    in traverse (order, (0, rows), (0, cols), (), fn (r, c, ()) => set (a, r, c, f (r, c))); a end

  fun row (a as {cells, rows, cols} : 'a array, r) =
    if Raw.below (r, rows) then Raw.freeze (Block.duplicate (cells, offset (a, r, 0), cols))
    else raise Subscript

  fun column (a, c) =
    if Raw.below (c, nCols a) then Raw.freeze (Block.tabulate (nRows a, fn r => get (a, r, c)))
    else raise Subscript

  fun extent (size, start, count) =
    let val ((), start, count) = Block.narrow (((), 0, size), start, count)
    in (start, count) end

  fun extents ({base, row, col, nrows, ncols} : 'a region) =
    (extent (nRows base, row, nrows), extent (nCols base, col, ncols))

  fun whole a = {base = a, row = 0, col = 0, nrows = NONE, ncols = NONE}

  fun copy {src as {base, ...} : 'a region, dst : 'a array, dst_row, dst_col} =
    let
      val ((row, nrows), (col, ncols)) = extents src
      fun copyRow i =
        Raw.copy (#cells dst, offset (dst, Raw.plus (dst_row, i), dst_col),
                  #cells base, offset (base, Raw.plus (row, i), col), ncols)
      (* Within one array, a row is read before it is overwritten. *)
      fun loop i =
        if i < nrows
        then (copyRow (if dst_row <= row then i else Raw.minus (Raw.dec nrows, i));
              loop (Raw.inc i))
        else ()
    in
      if Raw.within (dst_row, nrows, nRows dst) andalso Raw.within (dst_col, ncols, nCols dst)
      then loop 0
      else raise Subscript
    end

  fun foldi order f init (region as {base, ...} : 'a region) =
    let val (rows, cols) = extents region
    in traverse (order, rows, cols, init, fn (r, c, acc) => f (r, c, get (base, r, c), acc)) end

  fun fold order f init a = foldi order (fn (_, _, x, acc) => f (x, acc)) init (whole a)
  fun appi order f region = foldi order (fn (r, c, x, ()) => f (r, c, x)) () region
  fun app order f a = fold order (fn (x, ()) => f x) () a

  fun modifyi order f (region : 'a region) =
    appi order (fn (r, c, x) => set (#base region, r, c, f (r, c, x))) region

  fun modify order f a = modifyi order (fn (_, _, x) => f x) (whole a)
end
