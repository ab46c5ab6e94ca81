//! Diagonal Traverse, rules D1 to D4.

/// The answer: the values of a rectangular matrix in the order of [`path`].
pub fn traverse<T: Clone>(matrix: &[Vec<T>]) -> Vec<T> {
    let columns = matrix.first().map_or(0, Vec::len);
    let mut values = Vec::new();
    for (row, column) in path(matrix.len(), columns) {
        values.push(matrix[row][column].clone());
    }
    values
}

/// The cells of an `m` by `n` matrix, in the order of the walk.
pub fn path(m: usize, n: usize) -> Vec<(usize, usize)> {
    let mut path = Vec::new();

    // D1
    let (mut row, mut column) = (0_isize, 0_isize);
    let mut up_right = true;

    // D4
    while path.len() < m * n {
        // D2
        path.push((row as usize, column as usize));
        if up_right {
            (row, column) = (row - 1, column + 1);
        } else {
            (row, column) = (row + 1, column - 1);
        }

        // D3
        if row >= m as isize {
            (row, column) = (row - 1, column + 2);
        } else if column >= n as isize {
            (row, column) = (row + 2, column - 1);
        } else if row < 0 {
            row = 0;
        } else if column < 0 {
            column = 0;
        } else {
            continue;
        }
        up_right = !up_right;
    }
    path
}
