use std::any::type_name;

use gridjudge_diagonal::{Algorithm, Direction, Error, Matrix, MatrixMut, Order};
use gridjudge_reference::diagonal as reference;

use crate::guarded::{End, Guarded};

type Shape = (usize, usize);

/// How an image is handed over.
#[derive(Clone, Copy, Debug)]
enum Call {
    /// It is one block.
    Into,
    /// Its blocks lie one below another, without a gap.
    Blocks,
    Image,
}

/// An image whose slice ends with its last cell.
#[derive(Clone, Copy, Debug)]
struct Job {
    call: Call,
    shape: Shape,
    stride: usize,
    block: Order,
}

#[test]
fn tiles_and_streams_stay_inside_a_matrix() {
    // Sides of whole vectors and lines, and not. Bytes are streamed from a side of 192 on.
    for shape in [(1, 40), (32, 32), (47, 33), (16, 90), (256, 256), (259, 270)] {
        assert_stays_inside(Call::Into, shape, if shape.0 % 2 == 0 { 0 } else { 3 }, shape);
    }
}

#[test]
fn shuffles_stay_inside_their_blocks() {
    for side in [4, 8] {
        for gap in [0, 1] {
            assert_stays_inside(Call::Into, (side, side), gap, (side, side));
        }
        for count in [1, 3] {
            assert_stays_inside(Call::Blocks, (count * side, side), 0, (side, side));
        }
    }
}

#[test]
fn images_are_cut_into_blocks_inside_their_slice() {
    // Rows of less than a batch of blocks, of whole batches, and of both.
    for block in [(4, 4), (8, 8), (3, 5), (1, 1)] {
        for (down, across, gap) in [(1, 1, 0), (3, 7, 2), (2, 8, 0), (1, 16, 5), (2, 19, 1)] {
            assert_stays_inside(Call::Image, (down * block.0, across * block.1), gap, block);
        }
    }
}

fn assert_stays_inside(call: Call, shape: Shape, gap: usize, block: Shape) {
    for direction in [Direction::UpRight, Direction::DownLeft] {
        let block = Order::new(block.0, block.1).starting(direction);
        let job = Job { call, shape, stride: shape.1 + gap, block };
        let indices = job.indices();
        job.assert_as(&indices, |bits| bits as u8);
        job.assert_as(&indices, |bits| bits as u16);
        job.assert_as(&indices, |bits| bits);
        if shape.0 * shape.1 < 10_000 {
            job.assert_as(&indices, u64::from);
        }
    }
}

impl Job {
    /// The image's cells in the order of the result, by the reference.
    fn indices(self) -> Vec<usize> {
        let (height, width) = (self.block.rows(), self.block.columns());
        let path = match self.block.direction() {
            Direction::UpRight => reference::path(height, width),
            Direction::DownLeft => {
                reference::path(width, height).into_iter().map(|(a, b)| (b, a)).collect()
            }
        };
        let mut indices = Vec::new();
        for top in (0..self.shape.0).step_by(height) {
            for left in (0..self.shape.1).step_by(width) {
                let index = |&(row, column): &Shape| (top + row) * self.stride + left + column;
                indices.extend(path.iter().map(index));
            }
        }
        indices
    }

    fn assert_as<T: Copy + PartialEq>(self, indices: &[usize], make: fn(u32) -> T) {
        let blank = vec![make(0); (self.shape.0 - 1) * self.stride + self.shape.1];
        let (mut image, mut scans) = (blank.clone(), Vec::new());
        for &index in indices {
            image[index] = make((index as u32 + 1).wrapping_mul(0x9e37_79b9).swap_bytes());
            scans.push(image[index]);
        }
        for end in [End::Front, End::Back] {
            for algorithm in Algorithm::all() {
                let about = (algorithm.name(), type_name::<T>(), end, self);
                let mut out = Guarded::new(&blank[..scans.len()], end);
                self.traverse(algorithm, &Guarded::new(&image, end), &mut out).unwrap();
                assert!(*out == *scans, "{about:?}");
                let mut back = Guarded::new(&blank, end);
                self.invert(algorithm, &out, &mut back).unwrap();
                assert!(*back == *image, "inverting, {about:?}");
            }
        }
    }

    fn traverse<T: Copy>(self, by: Algorithm, values: &[T], out: &mut [T]) -> Result<(), Error> {
        let image = Matrix::strided(values, self.shape.0, self.shape.1, self.stride)?;
        match self.call {
            Call::Into => by.traverse_into(image, self.block.direction(), out),
            Call::Blocks => by.traverse_blocks(values, self.block, out),
            Call::Image => by.traverse_image(image, self.block, out),
        }
    }

    fn invert<T: Copy>(self, by: Algorithm, scans: &[T], out: &mut [T]) -> Result<(), Error> {
        let image = |out| MatrixMut::strided(out, self.shape.0, self.shape.1, self.stride);
        match self.call {
            Call::Into => by.invert_into(scans, self.block.direction(), image(out)?),
            Call::Blocks => by.invert_blocks(scans, self.block, out),
            Call::Image => by.invert_image(scans, self.block, image(out)?),
        }
    }
}
